; verispmd proof, format 1
; rules: 405 queries, each unsat
(set-logic ALL)

; add: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Int) Int)
(declare-fun x1 () Int)
(declare-fun fold.max.4 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p x1) (+ (fold.max.4 $p) x1)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p x1) (+ (x0 witness0) x1)))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x0 witness1) (fold.max.4 $p)))) ; by max-attained
(assert (or (<= $p device0) (<= (+ (x0 device0) x1) (fold.max $p x1)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (+ (x0 witness0) x1) (fold.max $p x1)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ (x0 witness1) x1) (fold.max $p x1)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.4 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; add: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Int) Int)
(declare-fun x1 () Int)
(declare-fun fold.min.4 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p x1) (+ (fold.min.4 $p) x1)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p x1) (+ (x0 witness0) x1)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.4 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p x1) (+ (x0 device0) x1)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p x1) (+ (x0 witness0) x1)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p x1) (+ (x0 witness1) x1)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.4 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.4 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.4 $p) (x0 witness1)))) ; by min-bounds
(check-sat)
(pop 1)

; add: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun x1 () Real)
(define-fun t5 () Real (* (fold.sum $p x1) (inverse (to_real $p))))
(declare-fun fold.sum.5 (Int) Real)
(define-fun t7 () Real (+ (* (fold.sum.5 $p) (inverse (to_real $p))) x1))
(define-fun t8 () Real (+ x1 (* (inverse (to_real $p)) (fold.sum.5 $p))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 t7))) ; suppose that the claim fails
(assert (= (+ (fold.sum.5 $p) (* x1 (to_real $p))) (fold.sum $p x1))) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t8 t5)) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t7 t8)) ; by ring
(check-sat)
(pop 1)

; add: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Int)
(declare-fun fold.sum.3 (Int) Int)
(declare-fun fold.sum.4 (Int) Int)
(define-fun t5 () Bool (= (fold.sum $p 0) (+ (fold.sum.3 $p) (fold.sum.4 $p))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t5)) ; suppose that the claim fails
(assert t5) ; by ring, sum-distributes
(check-sat)
(pop 1)

; add: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; add_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int) Real)
(define-fun t5 () Bool (= (fold.sum $p $n0) (fold.sum.4 $n0 $p)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t5)) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert t5) ; by ring, sum-fubini
(check-sat)
(pop 1)

; add_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun $n0 () Int)
(declare-fun fold.sum.5 (Int Int) Real)
(declare-fun fold.sum.6 (Int Int Int Int Int) Real)
(define-fun t7 () Real (fold.sum.6 $p $n1 $n0 $p 0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n1 $p $n0 0) (fold.sum.5 $n1 $n0))) ; by sum-partition
(assert (<= 0 $n1))
(assert (<= 0 $n0))
(assert (not (= t7 (fold.sum.5 $n1 $n0)))) ; suppose that the claim fails
(assert (= (fold.sum $n1 $p $n0 0) t7)) ; by ring, sum-fubini
(check-sat)
(pop 1)

; add_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.5 (Int Int Real) Real)
(define-fun t6 () Real (fold.sum.5 $n0 $p (to_real $p)))
(declare-fun fold.sum.6 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (* (fold.sum $p $n0) (inverse (to_real $p))) t6))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (= (fold.sum $p $n0) (fold.sum.6 $n0 $p))) ; by ring, sum-fubini
(assert (= (* (fold.sum.6 $n0 $p) (inverse (to_real $p))) t6)) ; by ring, sum-scales
(check-sat)
(pop 1)

; add_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0) (fold.sum.4 $p $n0 $p 0))) ; by sum-partition
(assert (<= 0 $n0))
(assert (not (= (fold.sum.4 $p $n0 $p 0) (fold.sum $n0)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; add_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int) Real)
(define-fun t5 () Bool (= (fold.sum $p $n0) (fold.sum.4 $n0 $p)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t5)) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert t5) ; by ring, sum-fubini
(check-sat)
(pop 1)

; add_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun $n0 () Int)
(declare-fun fold.sum.5 (Int Int) Real)
(declare-fun fold.sum.6 (Int Int Int Int Int) Real)
(define-fun t7 () Real (fold.sum.6 $p $n1 $n0 $p 0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n1 $p $n0 0) (fold.sum.5 $n1 $n0))) ; by sum-partition
(assert (<= 0 $n1))
(assert (<= 0 $n0))
(assert (not (= t7 (fold.sum.5 $n1 $n0)))) ; suppose that the claim fails
(assert (= (fold.sum $n1 $p $n0 0) t7)) ; by ring, sum-fubini
(check-sat)
(pop 1)

; add_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.5 (Int Int Real) Real)
(define-fun t6 () Real (fold.sum.5 $n0 $p (to_real $p)))
(declare-fun fold.sum.6 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (* (fold.sum $p $n0) (inverse (to_real $p))) t6))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (= (fold.sum $p $n0) (fold.sum.6 $n0 $p))) ; by ring, sum-fubini
(assert (= (* (fold.sum.6 $n0 $p) (inverse (to_real $p))) t6)) ; by ring, sum-scales
(check-sat)
(pop 1)

; add_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0) (fold.sum.4 $p $n0 $p 0))) ; by sum-partition
(assert (<= 0 $n0))
(assert (not (= (fold.sum.4 $p $n0 $p 0) (fold.sum $n0)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; add_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; add_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Int) Int)
(declare-fun x1 () Int)
(declare-fun fold.max.4 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p x1) (+ (fold.max.4 $p) x1)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p x1) (+ (x0 witness0) x1)))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x0 witness1) (fold.max.4 $p)))) ; by max-attained
(assert (or (<= $p device0) (<= (+ (x0 device0) x1) (fold.max $p x1)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (+ (x0 witness0) x1) (fold.max $p x1)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ (x0 witness1) x1) (fold.max $p x1)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.4 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; add_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Int) Int)
(declare-fun x1 () Int)
(declare-fun fold.min.4 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p x1) (+ (fold.min.4 $p) x1)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p x1) (+ (x0 witness0) x1)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.4 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p x1) (+ (x0 device0) x1)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p x1) (+ (x0 witness0) x1)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p x1) (+ (x0 witness1) x1)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.4 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.4 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.4 $p) (x0 witness1)))) ; by min-bounds
(check-sat)
(pop 1)

; add_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun x1 () Real)
(define-fun t5 () Real (* (fold.sum $p x1) (inverse (to_real $p))))
(declare-fun fold.sum.5 (Int) Real)
(define-fun t7 () Real (+ (* (fold.sum.5 $p) (inverse (to_real $p))) x1))
(define-fun t8 () Real (+ x1 (* (inverse (to_real $p)) (fold.sum.5 $p))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 t7))) ; suppose that the claim fails
(assert (= (+ (fold.sum.5 $p) (* x1 (to_real $p))) (fold.sum $p x1))) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t8 t5)) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t7 t8)) ; by ring
(check-sat)
(pop 1)

; add_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Int)
(declare-fun fold.sum.3 (Int) Int)
(declare-fun fold.sum.4 (Int) Int)
(define-fun t5 () Bool (= (fold.sum $p 0) (+ (fold.sum.3 $p) (fold.sum.4 $p))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t5)) ; suppose that the claim fails
(assert t5) ; by ring, sum-distributes
(check-sat)
(pop 1)

; add_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; attention: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun $n3 () Int)
(declare-fun index1 () Int)
(declare-fun $n2 () Int)
(declare-fun $n1 () Int)
(declare-fun fn.sqrt (Real) Real)
(define-fun t9 () Bool (not (= (fn.sqrt (to_real $n1)) 0.0)))
(declare-fun fold.sum (Int Int Int Real) Real)
(define-fun t11 () Real (fold.sum $n2 $n1 index0 (fn.sqrt (to_real $n1))))
(declare-fun fold.sum.10 (Int Int Int Int Real Real Int) Real)
(define-fun t13 () Real (fold.sum.10 $p $n2 $n1 index0 (fn.sqrt (to_real $n1)) t11 index1))
(declare-fun fold.sum.11 (Int Int Int Real Real Int Int) Real)
(define-fun t15 () Real (fold.sum.11 $n2 $n1 index0 (fn.sqrt (to_real $n1)) t11 $p index1))
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.13 (Int Int Int Real Int Int) Real)
(define-fun t18 () Real (* (inverse t11) (fold.sum.13 $n2 $n1 index0 (fn.sqrt (to_real $n1)) $p index1)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (<= $n3 index1)) (or (<= $n2 0) (and (<= 0.0 (to_real $n1)) t9 (or (<= $n2 0) (and (<= 0.0 (to_real $n1)) t9)) (not (= t11 0.0)))) (not (= t13 t15)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (<= 0 $n3))
(assert (<= 0 index1))
(assert (<= 0 $n2))
(assert (<= 0 $n1))
(assert (= t18 t13)) ; by ring, sum-fubini, sum-scales
(assert (= t15 t18)) ; by ring, sum-scales
(check-sat)
(pop 1)

; attention: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; attention_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int Int Real Int Real Real Int) Real)
(declare-fun $n2 () Int)
(declare-fun $n3 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum.6 (Int Int Int Int Int Int Real Real) Real)
(declare-fun $n1 () Int)
(declare-fun fn.sqrt (Real) Real)
(declare-fun fold.sum.9 (Int Int Int Real) Real)
(define-fun t10 () Real (fold.sum.9 $n2 $n1 index0 (fn.sqrt (to_real $n1))))
(define-fun t11 () Real (fold.sum.6 $n2 $p $n3 index0 0 $n1 (fn.sqrt (to_real $n1)) t10))
(declare-fun index1 () Int)
(define-fun t13 () Real (fold.sum $n2 $p $n3 index0 0 (* (- 1.0) t11) $n1 (fn.sqrt (to_real $n1)) t10 index1))
(declare-fun fold.sum.11 (Int Int Int Real Int Real Real Int) Real)
(declare-fun fold.sum.12 (Int Int Int Int Real Real) Real)
(define-fun t16 () Real (fold.sum.11 $n2 $n3 index0 (* (- 1.0) (fold.sum.12 $n2 $n3 index0 $n1 (fn.sqrt (to_real $n1)) t10)) $n1 (fn.sqrt (to_real $n1)) t10 index1))
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.14 (Int Int Int Real Int Int Int) Real)
(define-fun t19 () Real (fold.sum.14 $n2 $n1 index0 (fn.sqrt (to_real $n1)) $p $n3 0))
(declare-fun fold.sum.15 (Int Int Int Real Int Int Int Int) Real)
(define-fun t21 () Real (inverse (fn.sqrt (to_real $n1))))
(declare-fun fold.sum.16 (Int Int Int Real Int) Real)
(define-fun t23 () Real (+ (* (fold.sum.15 $n2 $n1 index0 (fn.sqrt (to_real $n1)) index1 $p $n3 0) (* (inverse t10) t21)) (* (- 1.0) (* (* (inverse t10) (inverse t10)) (* t19 (* (fold.sum.16 $n2 $n1 index0 (fn.sqrt (to_real $n1)) index1) t21))))))
(declare-fun $n0 () Int)
(define-fun t25 () Bool (not (= (fn.sqrt (to_real $n1)) 0.0)))
(define-fun t26 () Bool (or (<= $n2 0) (and (<= 0.0 (to_real $n1)) t25)))
(declare-fun fold.sum.18 (Int Int Int Int Int Int Int Real Real Int) Real)
(define-fun t28 () Real (fold.sum.18 $p $n2 $n3 $p index0 0 $n1 (fn.sqrt (to_real $n1)) t10 index1))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= t13 t16)) ; by sum-partition
(assert (<= 0 $n2))
(assert (<= 0 $n3))
(assert (<= 0 index0))
(assert (<= 0 $n1))
(assert (= (* (inverse t10) t19) t11)) ; by ring, sum-scales
(assert (<= 0 index1))
(assert (= t23 t13)) ; by ring, sum-distributes, sum-scales
(assert (and (not (<= $n0 index0)) (not (<= $n1 index1)) (or (<= $n2 0) (and (or (<= $n2 0) (and (<= 0.0 (to_real $n1)) t25 t26 (not (= t10 0.0)))) (<= 0.0 (to_real $n1)) t25 t26 (not (= t10 0.0)))) (not (= t28 t16)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (= t23 t28)) ; by ring, sum-distributes, sum-fubini, sum-scales
(check-sat)
(pop 1)

; attention_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(declare-fun $n2 () Int)
(declare-fun fn.sqrt (Real) Real)
(define-fun t8 () Bool (not (= (fn.sqrt (to_real $n1)) 0.0)))
(define-fun t9 () Bool (or (<= $n2 0) (and (<= 0.0 (to_real $n1)) t8)))
(declare-fun fold.sum (Int Int Int Real) Real)
(define-fun t11 () Real (fold.sum $n2 $n1 index0 (fn.sqrt (to_real $n1))))
(declare-fun fold.sum.9 (Int Int Int Int Int Real Real Int) Real)
(declare-fun $n3 () Int)
(define-fun t14 () Real (fold.sum.9 $p $n2 $n3 index0 $n1 (fn.sqrt (to_real $n1)) t11 index1))
(declare-fun fold.sum.11 (Int Int Int Int Real Int Real Real Int) Real)
(declare-fun fold.sum.12 (Int Int Int Int Int Real Real) Real)
(define-fun t17 () Real (fold.sum.12 $n2 $n3 index0 $p $n1 (fn.sqrt (to_real $n1)) t11))
(define-fun t18 () Real (fold.sum.11 $n2 $n3 index0 $p (* (- 1.0) t17) $n1 (fn.sqrt (to_real $n1)) t11 index1))
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.14 (Int Int Int Real Int Int Int) Real)
(define-fun t21 () Real (inverse (fn.sqrt (to_real $n1))))
(declare-fun fold.sum.15 (Int Int Int Real Int) Real)
(declare-fun fold.sum.16 (Int Int Int Real Int Int) Real)
(define-fun t24 () Real (fold.sum.16 $n2 $n1 index0 (fn.sqrt (to_real $n1)) $n3 $p))
(define-fun t25 () Real (+ (* (inverse t11) (* (fold.sum.14 $n2 $n1 index0 (fn.sqrt (to_real $n1)) $n3 $p index1) t21)) (* (- 1.0) (* (* (inverse t11) (inverse t11)) (* (fold.sum.15 $n2 $n1 index0 (fn.sqrt (to_real $n1)) index1) (* t21 t24))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (<= $n1 index1)) (or (<= $n2 0) (and (or (<= $n2 0) (and (<= 0.0 (to_real $n1)) t8 t9 (not (= t11 0.0)))) (<= 0.0 (to_real $n1)) t8 t9 (not (= t11 0.0)))) (not (= t14 t18)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (<= 0 $n2))
(assert (<= 0 $n3))
(assert (= t14 t25)) ; by ring, sum-distributes, sum-fubini, sum-scales
(assert (= t17 (* (inverse t11) t24))) ; by ring, sum-scales
(assert (= t18 t25)) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; attention_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int Int Int Int Real Int) Real)
(declare-fun $n0 () Int)
(declare-fun $n3 () Int)
(declare-fun index0 () Int)
(declare-fun $n2 () Int)
(declare-fun $n1 () Int)
(declare-fun fn.sqrt (Real) Real)
(declare-fun index1 () Int)
(define-fun t10 () Real (fold.sum $n0 $p $n3 0 index0 $n2 $n1 (fn.sqrt (to_real $n1)) index1))
(declare-fun fold.sum.10 (Int Int Int Int Int Real Int) Real)
(define-fun t12 () Real (fold.sum.10 $n0 $n3 index0 $n2 $n1 (fn.sqrt (to_real $n1)) index1))
(declare-fun fold.sum.11 (Int Int Int Int Real Int Int Int Int) Real)
(declare-fun inverse (Real) Real)
(define-fun t15 () Real (inverse (fn.sqrt (to_real $n1))))
(declare-fun fold.sum.13 (Int Int Int Real Int Int Int Int Int) Real)
(define-fun t17 () Real (+ (* (fold.sum.11 $n0 index0 index1 $n1 (fn.sqrt (to_real $n1)) $p $n3 0 $n2) t15) (* (- 1.0) (* (fold.sum.13 $n0 index0 $n1 (fn.sqrt (to_real $n1)) $n2 $p $n3 0 index1) t15))))
(declare-fun fold.all (Int Int Bool Int Real Int Bool Bool) Bool)
(define-fun t19 () Bool (not (= (fn.sqrt (to_real $n1)) 0.0)))
(declare-fun fold.sum.15 (Int Int Int Int Int Int Int Int Real Int) Real)
(define-fun t21 () Real (fold.sum.15 $p $n0 $n3 $p 0 index0 $n2 $n1 (fn.sqrt (to_real $n1)) index1))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= t10 t12)) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 $n3))
(assert (<= 0 index0))
(assert (<= 0 $n2))
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (= t17 t10)) ; by ring, sum-distributes, sum-scales
(assert (and (not (<= $n2 index0)) (not (<= $n1 index1)) (fold.all $n0 $n2 (and (<= 0.0 (to_real $n1)) t19) $n1 (fn.sqrt (to_real $n1)) index0 (<= 0.0 (to_real $n1)) t19) (not (= t21 t12)))) ; suppose that the claim fails
(assert (= t17 t21)) ; by ring, sum-distributes, sum-fubini, sum-scales
(check-sat)
(pop 1)

; attention_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n2 () Int)
(declare-fun index0 () Int)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(declare-fun fold.all (Int Int Bool Int Real Int Bool Bool) Bool)
(declare-fun $n0 () Int)
(declare-fun fn.sqrt (Real) Real)
(define-fun t9 () Bool (not (= (fn.sqrt (to_real $n1)) 0.0)))
(declare-fun fold.sum (Int Int Int Int Int Int Real Int) Real)
(declare-fun $n3 () Int)
(define-fun t12 () Real (fold.sum $p $n0 $n3 index0 $n2 $n1 (fn.sqrt (to_real $n1)) index1))
(declare-fun fold.sum.11 (Int Int Int Int Int Int Real Int) Real)
(define-fun t14 () Real (fold.sum.11 $n0 $n3 $p index0 $n2 $n1 (fn.sqrt (to_real $n1)) index1))
(declare-fun inverse (Real) Real)
(define-fun t16 () Real (inverse (fn.sqrt (to_real $n1))))
(declare-fun fold.sum.13 (Int Int Int Int Int Int Real Int) Real)
(declare-fun fold.sum.14 (Int Int Int Int Int Int Real Int) Real)
(define-fun t19 () Real (+ (* (- 1.0) (* t16 (fold.sum.13 $n0 index0 $n2 $n3 $p $n1 (fn.sqrt (to_real $n1)) index1))) (* (fold.sum.14 $n0 index0 index1 $n3 $p $n1 (fn.sqrt (to_real $n1)) $n2) t16)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n2 index0)) (not (<= $n1 index1)) (fold.all $n0 $n2 (and (<= 0.0 (to_real $n1)) t9) $n1 (fn.sqrt (to_real $n1)) index0 (<= 0.0 (to_real $n1)) t9) (not (= t12 t14)))) ; suppose that the claim fails
(assert (<= 0 $n2))
(assert (<= 0 index0))
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (<= 0 $n0))
(assert (<= 0 $n3))
(assert (= t12 t19)) ; by ring, sum-distributes, sum-fubini, sum-scales
(assert (= t19 t14)) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; attention_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int Int Int Int Int Real Int) Real)
(declare-fun $n0 () Int)
(declare-fun $n3 () Int)
(declare-fun index0 () Int)
(declare-fun $n2 () Int)
(declare-fun $n1 () Int)
(declare-fun fn.sqrt (Real) Real)
(declare-fun index1 () Int)
(define-fun t10 () Real (fold.sum $p $n0 $p $n3 0 index0 $n2 $n1 (fn.sqrt (to_real $n1)) index1))
(declare-fun fold.sum.10 (Int Int Int Int Int Real Int) Real)
(define-fun t12 () Bool (= t10 (fold.sum.10 $n0 $n3 index0 $n2 $n1 (fn.sqrt (to_real $n1)) index1)))
(declare-fun fold.sum.11 (Int Int Int Int Int Int Real Int Int Int) Real)
(declare-fun inverse (Real) Real)
(define-fun t15 () Real (inverse (fn.sqrt (to_real $n1))))
(declare-fun fold.sum.13 (Int Int Int Int Int Int Real Int Int Int) Real)
(declare-fun fold.all (Int Bool Bool Bool Bool Int Int Real) Bool)
(define-fun t18 () Bool (not (= (fn.sqrt (to_real $n1)) 0.0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t12) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 $n3))
(assert (<= 0 index0))
(assert (<= 0 $n2))
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (= t10 (+ (* (- 1.0) (* (fold.sum.11 $p $n0 $p $n1 0 index0 (fn.sqrt (to_real $n1)) $n2 index1 $n3) t15)) (* t15 (fold.sum.13 $p $n0 $p $n1 0 index0 (fn.sqrt (to_real $n1)) $n2 index1 $n3))))) ; by ring, sum-distributes, sum-scales
(assert (and (not (<= $n2 index0)) (not (<= $n1 index1)) (fold.all $n0 (<= $n2 0) (<= 0.0 (to_real $n1)) t18 (or (<= $n2 0) (and (<= 0.0 (to_real $n1)) t18)) $n2 $n1 (fn.sqrt (to_real $n1))) (not t12))) ; suppose that the claim fails
(check-sat)
(pop 1)

; attention_grad: output 1 is defined on each device
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n2 () Int)
(declare-fun index0 () Int)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(declare-fun fold.all (Int Bool Bool Bool Bool Int Int Real) Bool)
(declare-fun $n0 () Int)
(declare-fun fn.sqrt (Real) Real)
(define-fun t9 () Bool (not (= (fn.sqrt (to_real $n1)) 0.0)))
(define-fun t10 () Bool (or (<= $n2 0) (and (<= 0.0 (to_real $n1)) t9)))
(define-fun t11 () Bool (fold.all $n0 (<= $n2 0) (<= 0.0 (to_real $n1)) t9 t10 $n2 $n1 (fn.sqrt (to_real $n1))))
(declare-fun fold.all.9 (Int Bool Bool Bool Bool Int Int Int Real) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t15 () Bool (fold.all.9 (length $n0 $p device0) (<= $n2 0) (<= 0.0 (to_real $n1)) t9 t10 $n2 $n1 (offset $n0 $p device0) (fn.sqrt (to_real $n1))))
(define-fun t16 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(declare-fun witness0 () Int)
(declare-fun fold.sum (Int Int Int Real) Real)
(define-fun t19 () Int (+ witness0 (offset $n0 $p device0)))
(define-fun t20 () Bool (not (= (fold.sum $n2 $n1 t19 (fn.sqrt (to_real $n1))) 0.0)))
(define-fun t21 () Bool (not (and (or (<= $n2 0) (and (<= 0.0 (to_real $n1)) t9 t10 t20)) (<= 0.0 (to_real $n1)) t9 t10 t20)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n2 index0)) (not (<= $n1 index1)) t11 (not t15))) ; suppose that the claim fails
(assert (<= 0 $n2))
(assert (<= 0 index0))
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (<= 0 $n0))
(assert (<= 0 (length $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t16 $n0) (or (not (= device0 0)) (and (= (offset $n0 $p device0) 0) (or (not (<= 1 $n0)) (<= 1 (length $n0 $p device0))))) (or (not (= (+ device0 1) $p)) (= $n0 t16))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p device0)))
(assert (<= 0 witness0))
(assert (or t15 (and (not (<= (length $n0 $p device0) witness0)) t21))) ; by all-attained
(assert (or (not (and (not (<= $n0 t19)) t21)) (not t11))) ; by all-bounds
(check-sat)
(pop 1)

; attention_grad: output 2 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n2 () Int)
(declare-fun index0 () Int)
(declare-fun $n3 () Int)
(declare-fun index1 () Int)
(declare-fun fold.all (Int Int Bool Int Int Real) Bool)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(declare-fun fn.sqrt (Real) Real)
(declare-fun fold.sum (Int Int Int Int Real Int Int) Real)
(define-fun t11 () Real (fold.sum $p $n0 index0 $n1 (fn.sqrt (to_real $n1)) $n2 index1))
(declare-fun fold.sum.11 (Int Int Int Real Int Int Int) Real)
(define-fun t13 () Real (fold.sum.11 $n0 index0 $n1 (fn.sqrt (to_real $n1)) $n2 $p index1))
(declare-fun fold.sum.12 (Int Int Int Real Int Int Int) Real)
(define-fun t15 () Real (fold.sum.12 $n0 index0 $n1 (fn.sqrt (to_real $n1)) $p index1 $n2))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n2 index0)) (not (<= $n3 index1)) (fold.all $n0 index0 (and (<= 0.0 (to_real $n1)) (not (= (fn.sqrt (to_real $n1)) 0.0))) $n2 $n1 (fn.sqrt (to_real $n1))) (not (= t11 t13)))) ; suppose that the claim fails
(assert (<= 0 $n2))
(assert (<= 0 index0))
(assert (<= 0 $n3))
(assert (<= 0 index1))
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert (= t15 t11)) ; by ring, sum-fubini, sum-scales
(assert (= t15 t13)) ; by ring
(check-sat)
(pop 1)

; attention_grad: output 2 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Real Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fn.sqrt (Real) Real)
(declare-fun $n2 () Int)
(declare-fun index1 () Int)
(define-fun t9 () Real (fold.sum $n0 $n1 index0 (fn.sqrt (to_real $n1)) $n2 index1))
(declare-fun fold.sum.9 (Int Int Int Int Int Int Real Int Int) Real)
(define-fun t11 () Real (fold.sum.9 $p $n0 $p $n1 0 index0 (fn.sqrt (to_real $n1)) $n2 index1))
(declare-fun fold.sum.10 (Int Int Int Int Int Int Real Int Int) Real)
(declare-fun $n3 () Int)
(declare-fun fold.all (Int Bool Bool Bool Int Int Real) Bool)
(define-fun t15 () Bool (not (= (fn.sqrt (to_real $n1)) 0.0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= t9 t11)) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n2))
(assert (<= 0 index1))
(assert (= (fold.sum.10 $p $n0 $p $n1 0 index0 (fn.sqrt (to_real $n1)) $n2 index1) t11)) ; by ring
(assert (and (not (<= $n2 index0)) (not (<= $n3 index1)) (fold.all $n0 (<= 0.0 (to_real $n1)) t15 (or (<= $n2 0) (and (<= 0.0 (to_real $n1)) t15)) $n2 $n1 (fn.sqrt (to_real $n1))) (not (= t11 t9)))) ; suppose that the claim fails
(assert (<= 0 $n3))
(check-sat)
(pop 1)

; attention_grad: output 2 is defined on each device
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n2 () Int)
(declare-fun index0 () Int)
(declare-fun $n3 () Int)
(declare-fun index1 () Int)
(declare-fun fold.all (Int Bool Bool Bool Int Int Real) Bool)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(declare-fun fn.sqrt (Real) Real)
(define-fun t10 () Bool (not (= (fn.sqrt (to_real $n1)) 0.0)))
(define-fun t11 () Bool (or (<= $n2 0) (and (<= 0.0 (to_real $n1)) t10)))
(define-fun t12 () Bool (fold.all $n0 (<= 0.0 (to_real $n1)) t10 t11 $n2 $n1 (fn.sqrt (to_real $n1))))
(declare-fun fold.all.10 (Int Bool Bool Bool Int Int Int Real) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t16 () Bool (fold.all.10 (length $n0 $p device0) (<= 0.0 (to_real $n1)) t10 t11 $n2 $n1 (offset $n0 $p device0) (fn.sqrt (to_real $n1))))
(define-fun t17 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(declare-fun witness0 () Int)
(declare-fun fold.sum (Int Int Int Real) Real)
(define-fun t20 () Int (+ witness0 (offset $n0 $p device0)))
(define-fun t21 () Bool (not (and (<= 0.0 (to_real $n1)) t10 t11 (not (= (fold.sum $n2 $n1 t20 (fn.sqrt (to_real $n1))) 0.0)))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n2 index0)) (not (<= $n3 index1)) t12 (not t16))) ; suppose that the claim fails
(assert (<= 0 $n2))
(assert (<= 0 index0))
(assert (<= 0 $n3))
(assert (<= 0 index1))
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert (<= 0 (length $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t17 $n0) (or (not (= device0 0)) (and (= (offset $n0 $p device0) 0) (or (not (<= 1 $n0)) (<= 1 (length $n0 $p device0))))) (or (not (= (+ device0 1) $p)) (= $n0 t17))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p device0)))
(assert (<= 0 witness0))
(assert (or t16 (and (not (<= (length $n0 $p device0) witness0)) t21))) ; by all-attained
(assert (or (not (and (not (<= $n0 t20)) t21)) (not t12))) ; by all-bounds
(check-sat)
(pop 1)

; attention_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; attention_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun $n3 () Int)
(declare-fun index1 () Int)
(declare-fun $n2 () Int)
(declare-fun $n1 () Int)
(declare-fun fn.sqrt (Real) Real)
(define-fun t9 () Bool (not (= (fn.sqrt (to_real $n1)) 0.0)))
(declare-fun fold.sum (Int Int Int Real) Real)
(define-fun t11 () Real (fold.sum $n2 $n1 index0 (fn.sqrt (to_real $n1))))
(declare-fun fold.sum.10 (Int Int Int Int Real Real Int) Real)
(define-fun t13 () Real (fold.sum.10 $p $n2 $n1 index0 (fn.sqrt (to_real $n1)) t11 index1))
(declare-fun fold.sum.11 (Int Int Int Real Real Int Int) Real)
(define-fun t15 () Real (fold.sum.11 $n2 $n1 index0 (fn.sqrt (to_real $n1)) t11 $p index1))
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.13 (Int Int Int Real Int Int) Real)
(define-fun t18 () Real (* (inverse t11) (fold.sum.13 $n2 $n1 index0 (fn.sqrt (to_real $n1)) $p index1)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (<= $n3 index1)) (or (<= $n2 0) (and (<= 0.0 (to_real $n1)) t9 (or (<= $n2 0) (and (<= 0.0 (to_real $n1)) t9)) (not (= t11 0.0)))) (not (= t13 t15)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (<= 0 $n3))
(assert (<= 0 index1))
(assert (<= 0 $n2))
(assert (<= 0 $n1))
(assert (= t18 t13)) ; by ring, sum-fubini, sum-scales
(assert (= t15 t18)) ; by ring, sum-scales
(check-sat)
(pop 1)

; attention_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; cast: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.all (Int) Bool)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Bool)
(define-fun t6 () Real (ite (x0 witness0) 1.0 0.0))
(declare-fun witness1 () Int)
(define-fun t8 () Bool (and (not (<= $p witness1)) (not (x0 witness1))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) (ite (fold.all $p) 1.0 0.0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) t6))) ; by min-attained
(assert (<= 0 witness1))
(assert (or (fold.all $p) t8)) ; by all-attained
(assert (or (<= $p device0) (<= (fold.min $p) (ite (x0 device0) 1.0 0.0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) t6))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (ite (x0 witness1) 1.0 0.0)))) ; by min-bounds
(assert (or (not (and (not (<= $p device0)) (not (x0 device0)))) (not (fold.all $p)))) ; by all-bounds
(assert (or (not (and (not (<= $p witness0)) (not (x0 witness0)))) (not (fold.all $p)))) ; by all-bounds
(assert (or (not t8) (not (fold.all $p)))) ; by all-bounds
(check-sat)
(pop 1)

; cast: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fold.any (Int) Bool)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Bool)
(define-fun t6 () Real (ite (x0 witness0) 1.0 0.0))
(declare-fun witness1 () Int)
(define-fun t8 () Bool (and (not (<= $p witness1)) (x0 witness1)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p) (ite (fold.any $p) 1.0 0.0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p) t6))) ; by max-attained
(assert (<= 0 witness1))
(assert (or (not (fold.any $p)) t8)) ; by any-attained
(assert (or (<= $p device0) (<= (ite (x0 device0) 1.0 0.0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= t6 (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (ite (x0 witness1) 1.0 0.0) (fold.max $p)))) ; by max-bounds
(assert (or (not (and (not (<= $p device0)) (x0 device0))) (fold.any $p))) ; by any-bounds
(assert (or (not (and (not (<= $p witness0)) (x0 witness0))) (fold.any $p))) ; by any-bounds
(assert (or (not t8) (fold.any $p))) ; by any-bounds
(check-sat)
(pop 1)

; cast: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Int) Int)
(declare-fun fold.max.3 (Int) Real)
(define-fun t4 () Real (* (- 1.0) (fold.max.3 $p)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t7 () Real (* (- 1.0) (x0 witness0)))
(define-fun t8 () Int (ite (< (x0 witness0) 0.0) (* (- 1) (to_int t7)) (to_int (x0 witness0))))
(declare-fun witness1 () Int)
(define-fun t10 () Int (to_int (* (- 1.0) (x0 device0))))
(define-fun t11 () Real (* (- 1.0) (x0 witness1)))
(define-fun t12 () Bool (<= (x0 device0) (fold.max.3 $p)))
(define-fun t13 () Bool (<= (x0 witness0) (fold.max.3 $p)))
(define-fun t14 () Bool (<= (x0 witness1) (fold.max.3 $p)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p (- 1)) (ite (< (fold.max.3 $p) 0.0) (* (- 1) (to_int t4)) (to_int (fold.max.3 $p)))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p (- 1)) t8))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.3 $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (ite (< (x0 device0) 0.0) (* (- 1) t10) (to_int (x0 device0))) (fold.max $p (- 1))))) ; by max-bounds
(assert (or (<= $p witness0) (<= t8 (fold.max $p (- 1))))) ; by max-bounds
(assert (or (<= $p witness1) (<= (ite (< (x0 witness1) 0.0) (* (- 1) (to_int t11)) (to_int (x0 witness1))) (fold.max $p (- 1))))) ; by max-bounds
(assert (or (<= $p device0) t12)) ; by max-bounds
(assert (or (<= $p witness0) t13)) ; by max-bounds
(assert (or (<= $p witness1) t14)) ; by max-bounds
(assert (or (not (<= t4 (fold.max.3 $p))) (<= (to_int t4) (to_int (fold.max.3 $p))))) ; by floor-rises
(assert (or (not (<= t4 t7)) (<= (to_int t4) (to_int t7)))) ; by floor-rises
(assert (or (not (<= t4 (x0 witness0))) (<= (to_int t4) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= t4 (* (- 1.0) (x0 device0)))) (<= (to_int t4) t10))) ; by floor-rises
(assert (or (not (<= t4 (x0 device0))) (<= (to_int t4) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= t4 t11)) (<= (to_int t4) (to_int t11)))) ; by floor-rises
(assert (or (not (<= t4 (x0 witness1))) (<= (to_int t4) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (fold.max.3 $p) t4)) (<= (to_int (fold.max.3 $p)) (to_int t4)))) ; by floor-rises
(assert (or (not (<= (fold.max.3 $p) t7)) (<= (to_int (fold.max.3 $p)) (to_int t7)))) ; by floor-rises
(assert (or (not (<= (fold.max.3 $p) (x0 witness0))) (<= (to_int (fold.max.3 $p)) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= (fold.max.3 $p) (* (- 1.0) (x0 device0)))) (<= (to_int (fold.max.3 $p)) t10))) ; by floor-rises
(assert (or (not (<= (fold.max.3 $p) (x0 device0))) (<= (to_int (fold.max.3 $p)) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= (fold.max.3 $p) t11)) (<= (to_int (fold.max.3 $p)) (to_int t11)))) ; by floor-rises
(assert (or (not (<= (fold.max.3 $p) (x0 witness1))) (<= (to_int (fold.max.3 $p)) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= t7 t4)) (<= (to_int t7) (to_int t4)))) ; by floor-rises
(assert (or (not (<= t7 (fold.max.3 $p))) (<= (to_int t7) (to_int (fold.max.3 $p))))) ; by floor-rises
(assert (or (not (<= t7 (x0 witness0))) (<= (to_int t7) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= t7 (* (- 1.0) (x0 device0)))) (<= (to_int t7) t10))) ; by floor-rises
(assert (or (not (<= t7 (x0 device0))) (<= (to_int t7) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= t7 t11)) (<= (to_int t7) (to_int t11)))) ; by floor-rises
(assert (or (not (<= t7 (x0 witness1))) (<= (to_int t7) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (x0 witness0) t4)) (<= (to_int (x0 witness0)) (to_int t4)))) ; by floor-rises
(assert (or (not t13) (<= (to_int (x0 witness0)) (to_int (fold.max.3 $p))))) ; by floor-rises
(assert (or (not (<= (x0 witness0) t7)) (<= (to_int (x0 witness0)) (to_int t7)))) ; by floor-rises
(assert (or (not (<= (x0 witness0) (* (- 1.0) (x0 device0)))) (<= (to_int (x0 witness0)) t10))) ; by floor-rises
(assert (or (not (<= (x0 witness0) (x0 device0))) (<= (to_int (x0 witness0)) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= (x0 witness0) t11)) (<= (to_int (x0 witness0)) (to_int t11)))) ; by floor-rises
(assert (or (not (<= (x0 witness0) (x0 witness1))) (<= (to_int (x0 witness0)) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) t4)) (<= t10 (to_int t4)))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) (fold.max.3 $p))) (<= t10 (to_int (fold.max.3 $p))))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) t7)) (<= t10 (to_int t7)))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) (x0 witness0))) (<= t10 (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) (x0 device0))) (<= t10 (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) t11)) (<= t10 (to_int t11)))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) (x0 witness1))) (<= t10 (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (x0 device0) t4)) (<= (to_int (x0 device0)) (to_int t4)))) ; by floor-rises
(assert (or (not t12) (<= (to_int (x0 device0)) (to_int (fold.max.3 $p))))) ; by floor-rises
(assert (or (not (<= (x0 device0) t7)) (<= (to_int (x0 device0)) (to_int t7)))) ; by floor-rises
(assert (or (not (<= (x0 device0) (x0 witness0))) (<= (to_int (x0 device0)) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= (x0 device0) (* (- 1.0) (x0 device0)))) (<= (to_int (x0 device0)) t10))) ; by floor-rises
(assert (or (not (<= (x0 device0) t11)) (<= (to_int (x0 device0)) (to_int t11)))) ; by floor-rises
(assert (or (not (<= (x0 device0) (x0 witness1))) (<= (to_int (x0 device0)) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= t11 t4)) (<= (to_int t11) (to_int t4)))) ; by floor-rises
(assert (or (not (<= t11 (fold.max.3 $p))) (<= (to_int t11) (to_int (fold.max.3 $p))))) ; by floor-rises
(assert (or (not (<= t11 t7)) (<= (to_int t11) (to_int t7)))) ; by floor-rises
(assert (or (not (<= t11 (x0 witness0))) (<= (to_int t11) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= t11 (* (- 1.0) (x0 device0)))) (<= (to_int t11) t10))) ; by floor-rises
(assert (or (not (<= t11 (x0 device0))) (<= (to_int t11) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= t11 (x0 witness1))) (<= (to_int t11) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (x0 witness1) t4)) (<= (to_int (x0 witness1)) (to_int t4)))) ; by floor-rises
(assert (or (not t14) (<= (to_int (x0 witness1)) (to_int (fold.max.3 $p))))) ; by floor-rises
(assert (or (not (<= (x0 witness1) t7)) (<= (to_int (x0 witness1)) (to_int t7)))) ; by floor-rises
(assert (or (not (<= (x0 witness1) (x0 witness0))) (<= (to_int (x0 witness1)) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= (x0 witness1) (* (- 1.0) (x0 device0)))) (<= (to_int (x0 witness1)) t10))) ; by floor-rises
(assert (or (not (<= (x0 witness1) (x0 device0))) (<= (to_int (x0 witness1)) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= (x0 witness1) t11)) (<= (to_int (x0 witness1)) (to_int t11)))) ; by floor-rises
(check-sat)
(pop 1)

; cast: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Int) Int)
(declare-fun fold.min.3 (Int) Real)
(define-fun t4 () Real (* (- 1.0) (fold.min.3 $p)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t7 () Real (* (- 1.0) (x0 witness0)))
(define-fun t8 () Int (ite (< (x0 witness0) 0.0) (* (- 1) (to_int t7)) (to_int (x0 witness0))))
(declare-fun witness1 () Int)
(define-fun t10 () Int (to_int (* (- 1.0) (x0 device0))))
(define-fun t11 () Real (* (- 1.0) (x0 witness1)))
(define-fun t12 () Bool (<= (fold.min.3 $p) (x0 device0)))
(define-fun t13 () Bool (<= (fold.min.3 $p) (x0 witness0)))
(define-fun t14 () Bool (<= (fold.min.3 $p) (x0 witness1)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p (- 1)) (ite (< (fold.min.3 $p) 0.0) (* (- 1) (to_int t4)) (to_int (fold.min.3 $p)))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p (- 1)) t8))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.3 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p (- 1)) (ite (< (x0 device0) 0.0) (* (- 1) t10) (to_int (x0 device0)))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p (- 1)) t8))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p (- 1)) (ite (< (x0 witness1) 0.0) (* (- 1) (to_int t11)) (to_int (x0 witness1)))))) ; by min-bounds
(assert (or (<= $p device0) t12)) ; by min-bounds
(assert (or (<= $p witness0) t13)) ; by min-bounds
(assert (or (<= $p witness1) t14)) ; by min-bounds
(assert (or (not (<= t4 (fold.min.3 $p))) (<= (to_int t4) (to_int (fold.min.3 $p))))) ; by floor-rises
(assert (or (not (<= t4 t7)) (<= (to_int t4) (to_int t7)))) ; by floor-rises
(assert (or (not (<= t4 (x0 witness0))) (<= (to_int t4) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= t4 (* (- 1.0) (x0 device0)))) (<= (to_int t4) t10))) ; by floor-rises
(assert (or (not (<= t4 (x0 device0))) (<= (to_int t4) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= t4 t11)) (<= (to_int t4) (to_int t11)))) ; by floor-rises
(assert (or (not (<= t4 (x0 witness1))) (<= (to_int t4) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (fold.min.3 $p) t4)) (<= (to_int (fold.min.3 $p)) (to_int t4)))) ; by floor-rises
(assert (or (not (<= (fold.min.3 $p) t7)) (<= (to_int (fold.min.3 $p)) (to_int t7)))) ; by floor-rises
(assert (or (not t13) (<= (to_int (fold.min.3 $p)) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= (fold.min.3 $p) (* (- 1.0) (x0 device0)))) (<= (to_int (fold.min.3 $p)) t10))) ; by floor-rises
(assert (or (not t12) (<= (to_int (fold.min.3 $p)) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= (fold.min.3 $p) t11)) (<= (to_int (fold.min.3 $p)) (to_int t11)))) ; by floor-rises
(assert (or (not t14) (<= (to_int (fold.min.3 $p)) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= t7 t4)) (<= (to_int t7) (to_int t4)))) ; by floor-rises
(assert (or (not (<= t7 (fold.min.3 $p))) (<= (to_int t7) (to_int (fold.min.3 $p))))) ; by floor-rises
(assert (or (not (<= t7 (x0 witness0))) (<= (to_int t7) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= t7 (* (- 1.0) (x0 device0)))) (<= (to_int t7) t10))) ; by floor-rises
(assert (or (not (<= t7 (x0 device0))) (<= (to_int t7) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= t7 t11)) (<= (to_int t7) (to_int t11)))) ; by floor-rises
(assert (or (not (<= t7 (x0 witness1))) (<= (to_int t7) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (x0 witness0) t4)) (<= (to_int (x0 witness0)) (to_int t4)))) ; by floor-rises
(assert (or (not (<= (x0 witness0) (fold.min.3 $p))) (<= (to_int (x0 witness0)) (to_int (fold.min.3 $p))))) ; by floor-rises
(assert (or (not (<= (x0 witness0) t7)) (<= (to_int (x0 witness0)) (to_int t7)))) ; by floor-rises
(assert (or (not (<= (x0 witness0) (* (- 1.0) (x0 device0)))) (<= (to_int (x0 witness0)) t10))) ; by floor-rises
(assert (or (not (<= (x0 witness0) (x0 device0))) (<= (to_int (x0 witness0)) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= (x0 witness0) t11)) (<= (to_int (x0 witness0)) (to_int t11)))) ; by floor-rises
(assert (or (not (<= (x0 witness0) (x0 witness1))) (<= (to_int (x0 witness0)) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) t4)) (<= t10 (to_int t4)))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) (fold.min.3 $p))) (<= t10 (to_int (fold.min.3 $p))))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) t7)) (<= t10 (to_int t7)))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) (x0 witness0))) (<= t10 (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) (x0 device0))) (<= t10 (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) t11)) (<= t10 (to_int t11)))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) (x0 witness1))) (<= t10 (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (x0 device0) t4)) (<= (to_int (x0 device0)) (to_int t4)))) ; by floor-rises
(assert (or (not (<= (x0 device0) (fold.min.3 $p))) (<= (to_int (x0 device0)) (to_int (fold.min.3 $p))))) ; by floor-rises
(assert (or (not (<= (x0 device0) t7)) (<= (to_int (x0 device0)) (to_int t7)))) ; by floor-rises
(assert (or (not (<= (x0 device0) (x0 witness0))) (<= (to_int (x0 device0)) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= (x0 device0) (* (- 1.0) (x0 device0)))) (<= (to_int (x0 device0)) t10))) ; by floor-rises
(assert (or (not (<= (x0 device0) t11)) (<= (to_int (x0 device0)) (to_int t11)))) ; by floor-rises
(assert (or (not (<= (x0 device0) (x0 witness1))) (<= (to_int (x0 device0)) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= t11 t4)) (<= (to_int t11) (to_int t4)))) ; by floor-rises
(assert (or (not (<= t11 (fold.min.3 $p))) (<= (to_int t11) (to_int (fold.min.3 $p))))) ; by floor-rises
(assert (or (not (<= t11 t7)) (<= (to_int t11) (to_int t7)))) ; by floor-rises
(assert (or (not (<= t11 (x0 witness0))) (<= (to_int t11) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= t11 (* (- 1.0) (x0 device0)))) (<= (to_int t11) t10))) ; by floor-rises
(assert (or (not (<= t11 (x0 device0))) (<= (to_int t11) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= t11 (x0 witness1))) (<= (to_int t11) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (x0 witness1) t4)) (<= (to_int (x0 witness1)) (to_int t4)))) ; by floor-rises
(assert (or (not (<= (x0 witness1) (fold.min.3 $p))) (<= (to_int (x0 witness1)) (to_int (fold.min.3 $p))))) ; by floor-rises
(assert (or (not (<= (x0 witness1) t7)) (<= (to_int (x0 witness1)) (to_int t7)))) ; by floor-rises
(assert (or (not (<= (x0 witness1) (x0 witness0))) (<= (to_int (x0 witness1)) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= (x0 witness1) (* (- 1.0) (x0 device0)))) (<= (to_int (x0 witness1)) t10))) ; by floor-rises
(assert (or (not (<= (x0 witness1) (x0 device0))) (<= (to_int (x0 witness1)) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= (x0 witness1) t11)) (<= (to_int (x0 witness1)) (to_int t11)))) ; by floor-rises
(check-sat)
(pop 1)

; cast: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fold.max.3 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p) (to_real (fold.max.3 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p) (to_real (x0 witness0))))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x0 witness1) (fold.max.3 $p)))) ; by max-attained
(assert (or (<= $p device0) (<= (to_real (x0 device0)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (to_real (x0 witness0)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (to_real (x0 witness1)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.3 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.3 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.3 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; cast: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.min.3 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) (to_real (fold.min.3 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (to_real (x0 witness0)) (fold.min $p)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.3 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (to_real (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) (to_real (x0 witness0))))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (to_real (x0 witness1))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.3 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.3 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.3 $p) (x0 witness1)))) ; by min-bounds
(check-sat)
(pop 1)

; cast: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun fold.sum.3 (Int) Int)
(define-fun t4 () Real (to_real (fold.sum.3 $p)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p) t4))) ; suppose that the claim fails
(assert (= t4 (fold.sum $p))) ; by ring
(check-sat)
(pop 1)

; cast: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; cast_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; cast_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.all (Int) Bool)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Bool)
(define-fun t6 () Real (ite (x0 witness0) 1.0 0.0))
(declare-fun witness1 () Int)
(define-fun t8 () Bool (and (not (<= $p witness1)) (not (x0 witness1))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) (ite (fold.all $p) 1.0 0.0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) t6))) ; by min-attained
(assert (<= 0 witness1))
(assert (or (fold.all $p) t8)) ; by all-attained
(assert (or (<= $p device0) (<= (fold.min $p) (ite (x0 device0) 1.0 0.0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) t6))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (ite (x0 witness1) 1.0 0.0)))) ; by min-bounds
(assert (or (not (and (not (<= $p device0)) (not (x0 device0)))) (not (fold.all $p)))) ; by all-bounds
(assert (or (not (and (not (<= $p witness0)) (not (x0 witness0)))) (not (fold.all $p)))) ; by all-bounds
(assert (or (not t8) (not (fold.all $p)))) ; by all-bounds
(check-sat)
(pop 1)

; cast_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fold.any (Int) Bool)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Bool)
(define-fun t6 () Real (ite (x0 witness0) 1.0 0.0))
(declare-fun witness1 () Int)
(define-fun t8 () Bool (and (not (<= $p witness1)) (x0 witness1)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p) (ite (fold.any $p) 1.0 0.0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p) t6))) ; by max-attained
(assert (<= 0 witness1))
(assert (or (not (fold.any $p)) t8)) ; by any-attained
(assert (or (<= $p device0) (<= (ite (x0 device0) 1.0 0.0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= t6 (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (ite (x0 witness1) 1.0 0.0) (fold.max $p)))) ; by max-bounds
(assert (or (not (and (not (<= $p device0)) (x0 device0))) (fold.any $p))) ; by any-bounds
(assert (or (not (and (not (<= $p witness0)) (x0 witness0))) (fold.any $p))) ; by any-bounds
(assert (or (not t8) (fold.any $p))) ; by any-bounds
(check-sat)
(pop 1)

; cast_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Int) Int)
(declare-fun fold.max.3 (Int) Real)
(define-fun t4 () Real (* (- 1.0) (fold.max.3 $p)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t7 () Real (* (- 1.0) (x0 witness0)))
(define-fun t8 () Int (ite (< (x0 witness0) 0.0) (* (- 1) (to_int t7)) (to_int (x0 witness0))))
(declare-fun witness1 () Int)
(define-fun t10 () Int (to_int (* (- 1.0) (x0 device0))))
(define-fun t11 () Real (* (- 1.0) (x0 witness1)))
(define-fun t12 () Bool (<= (x0 device0) (fold.max.3 $p)))
(define-fun t13 () Bool (<= (x0 witness0) (fold.max.3 $p)))
(define-fun t14 () Bool (<= (x0 witness1) (fold.max.3 $p)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p (- 1)) (ite (< (fold.max.3 $p) 0.0) (* (- 1) (to_int t4)) (to_int (fold.max.3 $p)))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p (- 1)) t8))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.3 $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (ite (< (x0 device0) 0.0) (* (- 1) t10) (to_int (x0 device0))) (fold.max $p (- 1))))) ; by max-bounds
(assert (or (<= $p witness0) (<= t8 (fold.max $p (- 1))))) ; by max-bounds
(assert (or (<= $p witness1) (<= (ite (< (x0 witness1) 0.0) (* (- 1) (to_int t11)) (to_int (x0 witness1))) (fold.max $p (- 1))))) ; by max-bounds
(assert (or (<= $p device0) t12)) ; by max-bounds
(assert (or (<= $p witness0) t13)) ; by max-bounds
(assert (or (<= $p witness1) t14)) ; by max-bounds
(assert (or (not (<= t4 (fold.max.3 $p))) (<= (to_int t4) (to_int (fold.max.3 $p))))) ; by floor-rises
(assert (or (not (<= t4 t7)) (<= (to_int t4) (to_int t7)))) ; by floor-rises
(assert (or (not (<= t4 (x0 witness0))) (<= (to_int t4) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= t4 (* (- 1.0) (x0 device0)))) (<= (to_int t4) t10))) ; by floor-rises
(assert (or (not (<= t4 (x0 device0))) (<= (to_int t4) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= t4 t11)) (<= (to_int t4) (to_int t11)))) ; by floor-rises
(assert (or (not (<= t4 (x0 witness1))) (<= (to_int t4) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (fold.max.3 $p) t4)) (<= (to_int (fold.max.3 $p)) (to_int t4)))) ; by floor-rises
(assert (or (not (<= (fold.max.3 $p) t7)) (<= (to_int (fold.max.3 $p)) (to_int t7)))) ; by floor-rises
(assert (or (not (<= (fold.max.3 $p) (x0 witness0))) (<= (to_int (fold.max.3 $p)) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= (fold.max.3 $p) (* (- 1.0) (x0 device0)))) (<= (to_int (fold.max.3 $p)) t10))) ; by floor-rises
(assert (or (not (<= (fold.max.3 $p) (x0 device0))) (<= (to_int (fold.max.3 $p)) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= (fold.max.3 $p) t11)) (<= (to_int (fold.max.3 $p)) (to_int t11)))) ; by floor-rises
(assert (or (not (<= (fold.max.3 $p) (x0 witness1))) (<= (to_int (fold.max.3 $p)) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= t7 t4)) (<= (to_int t7) (to_int t4)))) ; by floor-rises
(assert (or (not (<= t7 (fold.max.3 $p))) (<= (to_int t7) (to_int (fold.max.3 $p))))) ; by floor-rises
(assert (or (not (<= t7 (x0 witness0))) (<= (to_int t7) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= t7 (* (- 1.0) (x0 device0)))) (<= (to_int t7) t10))) ; by floor-rises
(assert (or (not (<= t7 (x0 device0))) (<= (to_int t7) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= t7 t11)) (<= (to_int t7) (to_int t11)))) ; by floor-rises
(assert (or (not (<= t7 (x0 witness1))) (<= (to_int t7) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (x0 witness0) t4)) (<= (to_int (x0 witness0)) (to_int t4)))) ; by floor-rises
(assert (or (not t13) (<= (to_int (x0 witness0)) (to_int (fold.max.3 $p))))) ; by floor-rises
(assert (or (not (<= (x0 witness0) t7)) (<= (to_int (x0 witness0)) (to_int t7)))) ; by floor-rises
(assert (or (not (<= (x0 witness0) (* (- 1.0) (x0 device0)))) (<= (to_int (x0 witness0)) t10))) ; by floor-rises
(assert (or (not (<= (x0 witness0) (x0 device0))) (<= (to_int (x0 witness0)) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= (x0 witness0) t11)) (<= (to_int (x0 witness0)) (to_int t11)))) ; by floor-rises
(assert (or (not (<= (x0 witness0) (x0 witness1))) (<= (to_int (x0 witness0)) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) t4)) (<= t10 (to_int t4)))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) (fold.max.3 $p))) (<= t10 (to_int (fold.max.3 $p))))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) t7)) (<= t10 (to_int t7)))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) (x0 witness0))) (<= t10 (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) (x0 device0))) (<= t10 (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) t11)) (<= t10 (to_int t11)))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) (x0 witness1))) (<= t10 (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (x0 device0) t4)) (<= (to_int (x0 device0)) (to_int t4)))) ; by floor-rises
(assert (or (not t12) (<= (to_int (x0 device0)) (to_int (fold.max.3 $p))))) ; by floor-rises
(assert (or (not (<= (x0 device0) t7)) (<= (to_int (x0 device0)) (to_int t7)))) ; by floor-rises
(assert (or (not (<= (x0 device0) (x0 witness0))) (<= (to_int (x0 device0)) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= (x0 device0) (* (- 1.0) (x0 device0)))) (<= (to_int (x0 device0)) t10))) ; by floor-rises
(assert (or (not (<= (x0 device0) t11)) (<= (to_int (x0 device0)) (to_int t11)))) ; by floor-rises
(assert (or (not (<= (x0 device0) (x0 witness1))) (<= (to_int (x0 device0)) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= t11 t4)) (<= (to_int t11) (to_int t4)))) ; by floor-rises
(assert (or (not (<= t11 (fold.max.3 $p))) (<= (to_int t11) (to_int (fold.max.3 $p))))) ; by floor-rises
(assert (or (not (<= t11 t7)) (<= (to_int t11) (to_int t7)))) ; by floor-rises
(assert (or (not (<= t11 (x0 witness0))) (<= (to_int t11) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= t11 (* (- 1.0) (x0 device0)))) (<= (to_int t11) t10))) ; by floor-rises
(assert (or (not (<= t11 (x0 device0))) (<= (to_int t11) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= t11 (x0 witness1))) (<= (to_int t11) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (x0 witness1) t4)) (<= (to_int (x0 witness1)) (to_int t4)))) ; by floor-rises
(assert (or (not t14) (<= (to_int (x0 witness1)) (to_int (fold.max.3 $p))))) ; by floor-rises
(assert (or (not (<= (x0 witness1) t7)) (<= (to_int (x0 witness1)) (to_int t7)))) ; by floor-rises
(assert (or (not (<= (x0 witness1) (x0 witness0))) (<= (to_int (x0 witness1)) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= (x0 witness1) (* (- 1.0) (x0 device0)))) (<= (to_int (x0 witness1)) t10))) ; by floor-rises
(assert (or (not (<= (x0 witness1) (x0 device0))) (<= (to_int (x0 witness1)) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= (x0 witness1) t11)) (<= (to_int (x0 witness1)) (to_int t11)))) ; by floor-rises
(check-sat)
(pop 1)

; cast_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Int) Int)
(declare-fun fold.min.3 (Int) Real)
(define-fun t4 () Real (* (- 1.0) (fold.min.3 $p)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t7 () Real (* (- 1.0) (x0 witness0)))
(define-fun t8 () Int (ite (< (x0 witness0) 0.0) (* (- 1) (to_int t7)) (to_int (x0 witness0))))
(declare-fun witness1 () Int)
(define-fun t10 () Int (to_int (* (- 1.0) (x0 device0))))
(define-fun t11 () Real (* (- 1.0) (x0 witness1)))
(define-fun t12 () Bool (<= (fold.min.3 $p) (x0 device0)))
(define-fun t13 () Bool (<= (fold.min.3 $p) (x0 witness0)))
(define-fun t14 () Bool (<= (fold.min.3 $p) (x0 witness1)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p (- 1)) (ite (< (fold.min.3 $p) 0.0) (* (- 1) (to_int t4)) (to_int (fold.min.3 $p)))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p (- 1)) t8))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.3 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p (- 1)) (ite (< (x0 device0) 0.0) (* (- 1) t10) (to_int (x0 device0)))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p (- 1)) t8))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p (- 1)) (ite (< (x0 witness1) 0.0) (* (- 1) (to_int t11)) (to_int (x0 witness1)))))) ; by min-bounds
(assert (or (<= $p device0) t12)) ; by min-bounds
(assert (or (<= $p witness0) t13)) ; by min-bounds
(assert (or (<= $p witness1) t14)) ; by min-bounds
(assert (or (not (<= t4 (fold.min.3 $p))) (<= (to_int t4) (to_int (fold.min.3 $p))))) ; by floor-rises
(assert (or (not (<= t4 t7)) (<= (to_int t4) (to_int t7)))) ; by floor-rises
(assert (or (not (<= t4 (x0 witness0))) (<= (to_int t4) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= t4 (* (- 1.0) (x0 device0)))) (<= (to_int t4) t10))) ; by floor-rises
(assert (or (not (<= t4 (x0 device0))) (<= (to_int t4) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= t4 t11)) (<= (to_int t4) (to_int t11)))) ; by floor-rises
(assert (or (not (<= t4 (x0 witness1))) (<= (to_int t4) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (fold.min.3 $p) t4)) (<= (to_int (fold.min.3 $p)) (to_int t4)))) ; by floor-rises
(assert (or (not (<= (fold.min.3 $p) t7)) (<= (to_int (fold.min.3 $p)) (to_int t7)))) ; by floor-rises
(assert (or (not t13) (<= (to_int (fold.min.3 $p)) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= (fold.min.3 $p) (* (- 1.0) (x0 device0)))) (<= (to_int (fold.min.3 $p)) t10))) ; by floor-rises
(assert (or (not t12) (<= (to_int (fold.min.3 $p)) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= (fold.min.3 $p) t11)) (<= (to_int (fold.min.3 $p)) (to_int t11)))) ; by floor-rises
(assert (or (not t14) (<= (to_int (fold.min.3 $p)) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= t7 t4)) (<= (to_int t7) (to_int t4)))) ; by floor-rises
(assert (or (not (<= t7 (fold.min.3 $p))) (<= (to_int t7) (to_int (fold.min.3 $p))))) ; by floor-rises
(assert (or (not (<= t7 (x0 witness0))) (<= (to_int t7) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= t7 (* (- 1.0) (x0 device0)))) (<= (to_int t7) t10))) ; by floor-rises
(assert (or (not (<= t7 (x0 device0))) (<= (to_int t7) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= t7 t11)) (<= (to_int t7) (to_int t11)))) ; by floor-rises
(assert (or (not (<= t7 (x0 witness1))) (<= (to_int t7) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (x0 witness0) t4)) (<= (to_int (x0 witness0)) (to_int t4)))) ; by floor-rises
(assert (or (not (<= (x0 witness0) (fold.min.3 $p))) (<= (to_int (x0 witness0)) (to_int (fold.min.3 $p))))) ; by floor-rises
(assert (or (not (<= (x0 witness0) t7)) (<= (to_int (x0 witness0)) (to_int t7)))) ; by floor-rises
(assert (or (not (<= (x0 witness0) (* (- 1.0) (x0 device0)))) (<= (to_int (x0 witness0)) t10))) ; by floor-rises
(assert (or (not (<= (x0 witness0) (x0 device0))) (<= (to_int (x0 witness0)) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= (x0 witness0) t11)) (<= (to_int (x0 witness0)) (to_int t11)))) ; by floor-rises
(assert (or (not (<= (x0 witness0) (x0 witness1))) (<= (to_int (x0 witness0)) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) t4)) (<= t10 (to_int t4)))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) (fold.min.3 $p))) (<= t10 (to_int (fold.min.3 $p))))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) t7)) (<= t10 (to_int t7)))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) (x0 witness0))) (<= t10 (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) (x0 device0))) (<= t10 (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) t11)) (<= t10 (to_int t11)))) ; by floor-rises
(assert (or (not (<= (* (- 1.0) (x0 device0)) (x0 witness1))) (<= t10 (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (x0 device0) t4)) (<= (to_int (x0 device0)) (to_int t4)))) ; by floor-rises
(assert (or (not (<= (x0 device0) (fold.min.3 $p))) (<= (to_int (x0 device0)) (to_int (fold.min.3 $p))))) ; by floor-rises
(assert (or (not (<= (x0 device0) t7)) (<= (to_int (x0 device0)) (to_int t7)))) ; by floor-rises
(assert (or (not (<= (x0 device0) (x0 witness0))) (<= (to_int (x0 device0)) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= (x0 device0) (* (- 1.0) (x0 device0)))) (<= (to_int (x0 device0)) t10))) ; by floor-rises
(assert (or (not (<= (x0 device0) t11)) (<= (to_int (x0 device0)) (to_int t11)))) ; by floor-rises
(assert (or (not (<= (x0 device0) (x0 witness1))) (<= (to_int (x0 device0)) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= t11 t4)) (<= (to_int t11) (to_int t4)))) ; by floor-rises
(assert (or (not (<= t11 (fold.min.3 $p))) (<= (to_int t11) (to_int (fold.min.3 $p))))) ; by floor-rises
(assert (or (not (<= t11 t7)) (<= (to_int t11) (to_int t7)))) ; by floor-rises
(assert (or (not (<= t11 (x0 witness0))) (<= (to_int t11) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= t11 (* (- 1.0) (x0 device0)))) (<= (to_int t11) t10))) ; by floor-rises
(assert (or (not (<= t11 (x0 device0))) (<= (to_int t11) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= t11 (x0 witness1))) (<= (to_int t11) (to_int (x0 witness1))))) ; by floor-rises
(assert (or (not (<= (x0 witness1) t4)) (<= (to_int (x0 witness1)) (to_int t4)))) ; by floor-rises
(assert (or (not (<= (x0 witness1) (fold.min.3 $p))) (<= (to_int (x0 witness1)) (to_int (fold.min.3 $p))))) ; by floor-rises
(assert (or (not (<= (x0 witness1) t7)) (<= (to_int (x0 witness1)) (to_int t7)))) ; by floor-rises
(assert (or (not (<= (x0 witness1) (x0 witness0))) (<= (to_int (x0 witness1)) (to_int (x0 witness0))))) ; by floor-rises
(assert (or (not (<= (x0 witness1) (* (- 1.0) (x0 device0)))) (<= (to_int (x0 witness1)) t10))) ; by floor-rises
(assert (or (not (<= (x0 witness1) (x0 device0))) (<= (to_int (x0 witness1)) (to_int (x0 device0))))) ; by floor-rises
(assert (or (not (<= (x0 witness1) t11)) (<= (to_int (x0 witness1)) (to_int t11)))) ; by floor-rises
(check-sat)
(pop 1)

; cast_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fold.max.3 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p) (to_real (fold.max.3 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p) (to_real (x0 witness0))))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x0 witness1) (fold.max.3 $p)))) ; by max-attained
(assert (or (<= $p device0) (<= (to_real (x0 device0)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (to_real (x0 witness0)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (to_real (x0 witness1)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.3 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.3 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.3 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; cast_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.min.3 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) (to_real (fold.min.3 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (to_real (x0 witness0)) (fold.min $p)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.3 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (to_real (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) (to_real (x0 witness0))))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (to_real (x0 witness1))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.3 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.3 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.3 $p) (x0 witness1)))) ; by min-bounds
(check-sat)
(pop 1)

; cast_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun fold.sum.3 (Int) Int)
(define-fun t4 () Real (to_real (fold.sum.3 $p)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p) t4))) ; suppose that the claim fails
(assert (= t4 (fold.sum $p))) ; by ring
(check-sat)
(pop 1)

; cast_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; concat: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Bool) Bool)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(define-fun t5 () Bool (fold.all $p (<= $n1 index1)))
(declare-fun fold.all.5 (Int) Bool)
(declare-fun fold.all.6 (Int) Bool)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Bool)
(declare-fun x1 (Int) Bool)
(define-fun t11 () Bool (and (not (<= $p witness0)) (not (ite (<= $n1 index1) (x0 witness0) (x1 witness0)))))
(declare-fun witness1 () Int)
(define-fun t13 () Bool (and (not (<= $p witness1)) (not (x0 witness1))))
(declare-fun witness2 () Int)
(define-fun t15 () Bool (and (not (<= $p witness2)) (not (x1 witness2))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (<= $n1 index1) (fold.all.5 $p) (fold.all.6 $p))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (<= 0 witness0))
(assert (or t5 t11)) ; by all-attained
(assert (<= 0 witness1))
(assert (or (fold.all.5 $p) t13)) ; by all-attained
(assert (<= 0 witness2))
(assert (or (fold.all.6 $p) t15)) ; by all-attained
(assert (or (not (and (not (<= $p device0)) (not (ite (<= $n1 index1) (x0 device0) (x1 device0))))) (not t5))) ; by all-bounds
(assert (or (not t11) (not t5))) ; by all-bounds
(assert (or (not (and (not (<= $p witness1)) (not (ite (<= $n1 index1) (x0 witness1) (x1 witness1))))) (not t5))) ; by all-bounds
(assert (or (not (and (not (<= $p witness2)) (not (ite (<= $n1 index1) (x0 witness2) (x1 witness2))))) (not t5))) ; by all-bounds
(assert (or (not (and (not (<= $p device0)) (not (x0 device0)))) (not (fold.all.5 $p)))) ; by all-bounds
(assert (or (not (and (not (<= $p witness0)) (not (x0 witness0)))) (not (fold.all.5 $p)))) ; by all-bounds
(assert (or (not t13) (not (fold.all.5 $p)))) ; by all-bounds
(assert (or (not (and (not (<= $p witness2)) (not (x0 witness2)))) (not (fold.all.5 $p)))) ; by all-bounds
(assert (or (not (and (not (<= $p device0)) (not (x1 device0)))) (not (fold.all.6 $p)))) ; by all-bounds
(assert (or (not (and (not (<= $p witness0)) (not (x1 witness0)))) (not (fold.all.6 $p)))) ; by all-bounds
(assert (or (not (and (not (<= $p witness1)) (not (x1 witness1)))) (not (fold.all.6 $p)))) ; by all-bounds
(assert (or (not t15) (not (fold.all.6 $p)))) ; by all-bounds
(check-sat)
(pop 1)

; concat: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Bool Int Int) Int)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(define-fun t5 () Int (fold.min $p (<= $n1 index1) 1 0))
(declare-fun fold.min.5 (Int) Int)
(declare-fun fold.all (Int) Bool)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(declare-fun x1 (Int) Bool)
(define-fun t11 () Int (ite (<= $n1 index1) (x0 witness0) (ite (x1 witness0) 1 0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t14 () Bool (and (not (<= $p witness2)) (not (x1 witness2))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (<= $n1 index1) (fold.min.5 $p) (ite (fold.all $p) 1 0))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t5 t11))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.5 $p) (x0 witness1)))) ; by min-attained
(assert (<= 0 witness2))
(assert (or (fold.all $p) t14)) ; by all-attained
(assert (or (<= $p device0) (<= t5 (ite (<= $n1 index1) (x0 device0) (ite (x1 device0) 1 0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= t5 t11))) ; by min-bounds
(assert (or (<= $p witness1) (<= t5 (ite (<= $n1 index1) (x0 witness1) (ite (x1 witness1) 1 0))))) ; by min-bounds
(assert (or (<= $p witness2) (<= t5 (ite (<= $n1 index1) (x0 witness2) (ite (x1 witness2) 1 0))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.5 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.5 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.5 $p) (x0 witness1)))) ; by min-bounds
(assert (or (<= $p witness2) (<= (fold.min.5 $p) (x0 witness2)))) ; by min-bounds
(assert (or (not (and (not (<= $p device0)) (not (x1 device0)))) (not (fold.all $p)))) ; by all-bounds
(assert (or (not (and (not (<= $p witness0)) (not (x1 witness0)))) (not (fold.all $p)))) ; by all-bounds
(assert (or (not (and (not (<= $p witness1)) (not (x1 witness1)))) (not (fold.all $p)))) ; by all-bounds
(assert (or (not t14) (not (fold.all $p)))) ; by all-bounds
(check-sat)
(pop 1)

; concat: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.any (Int Bool) Bool)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(define-fun t5 () Bool (fold.any $p (<= $n1 index1)))
(declare-fun fold.any.5 (Int) Bool)
(declare-fun fold.any.6 (Int) Bool)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Bool)
(declare-fun x1 (Int) Bool)
(define-fun t11 () Bool (and (not (<= $p witness0)) (ite (<= $n1 index1) (x0 witness0) (x1 witness0))))
(declare-fun witness1 () Int)
(define-fun t13 () Bool (and (not (<= $p witness1)) (x0 witness1)))
(declare-fun witness2 () Int)
(define-fun t15 () Bool (and (not (<= $p witness2)) (x1 witness2)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (<= $n1 index1) (fold.any.5 $p) (fold.any.6 $p))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (<= 0 witness0))
(assert (or (not t5) t11)) ; by any-attained
(assert (<= 0 witness1))
(assert (or (not (fold.any.5 $p)) t13)) ; by any-attained
(assert (<= 0 witness2))
(assert (or (not (fold.any.6 $p)) t15)) ; by any-attained
(assert (or (not (and (not (<= $p device0)) (ite (<= $n1 index1) (x0 device0) (x1 device0)))) t5)) ; by any-bounds
(assert (or (not t11) t5)) ; by any-bounds
(assert (or (not (and (not (<= $p witness1)) (ite (<= $n1 index1) (x0 witness1) (x1 witness1)))) t5)) ; by any-bounds
(assert (or (not (and (not (<= $p witness2)) (ite (<= $n1 index1) (x0 witness2) (x1 witness2)))) t5)) ; by any-bounds
(assert (or (not (and (not (<= $p device0)) (x0 device0))) (fold.any.5 $p))) ; by any-bounds
(assert (or (not (and (not (<= $p witness0)) (x0 witness0))) (fold.any.5 $p))) ; by any-bounds
(assert (or (not t13) (fold.any.5 $p))) ; by any-bounds
(assert (or (not (and (not (<= $p witness2)) (x0 witness2))) (fold.any.5 $p))) ; by any-bounds
(assert (or (not (and (not (<= $p device0)) (x1 device0))) (fold.any.6 $p))) ; by any-bounds
(assert (or (not (and (not (<= $p witness0)) (x1 witness0))) (fold.any.6 $p))) ; by any-bounds
(assert (or (not (and (not (<= $p witness1)) (x1 witness1))) (fold.any.6 $p))) ; by any-bounds
(assert (or (not t15) (fold.any.6 $p))) ; by any-bounds
(check-sat)
(pop 1)

; concat: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Bool Int Int) Int)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(define-fun t5 () Int (fold.max $p (<= $n1 index1) 1 0))
(declare-fun fold.max.5 (Int) Int)
(declare-fun fold.any (Int) Bool)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(declare-fun x1 (Int) Bool)
(define-fun t11 () Int (ite (<= $n1 index1) (x0 witness0) (ite (x1 witness0) 1 0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t14 () Bool (and (not (<= $p witness2)) (x1 witness2)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (<= $n1 index1) (fold.max.5 $p) (ite (fold.any $p) 1 0))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t5 t11))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x0 witness1) (fold.max.5 $p)))) ; by max-attained
(assert (<= 0 witness2))
(assert (or (not (fold.any $p)) t14)) ; by any-attained
(assert (or (<= $p device0) (<= (ite (<= $n1 index1) (x0 device0) (ite (x1 device0) 1 0)) t5))) ; by max-bounds
(assert (or (<= $p witness0) (<= t11 t5))) ; by max-bounds
(assert (or (<= $p witness1) (<= (ite (<= $n1 index1) (x0 witness1) (ite (x1 witness1) 1 0)) t5))) ; by max-bounds
(assert (or (<= $p witness2) (<= (ite (<= $n1 index1) (x0 witness2) (ite (x1 witness2) 1 0)) t5))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness2) (<= (x0 witness2) (fold.max.5 $p)))) ; by max-bounds
(assert (or (not (and (not (<= $p device0)) (x1 device0))) (fold.any $p))) ; by any-bounds
(assert (or (not (and (not (<= $p witness0)) (x1 witness0))) (fold.any $p))) ; by any-bounds
(assert (or (not (and (not (<= $p witness1)) (x1 witness1))) (fold.any $p))) ; by any-bounds
(assert (or (not t14) (fold.any $p))) ; by any-bounds
(check-sat)
(pop 1)

; concat: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Bool) Int)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(define-fun t5 () Int (fold.max $p (<= $n1 index1)))
(declare-fun fold.max.5 (Int) Int)
(declare-fun fold.max.6 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(declare-fun x1 (Int) Int)
(define-fun t11 () Int (ite (<= $n1 index1) (x0 witness0) (x1 witness0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (<= $n1 index1) (fold.max.5 $p) (fold.max.6 $p))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t5 t11))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x0 witness1) (fold.max.5 $p)))) ; by max-attained
(assert (<= 0 witness2))
(assert (and (not (<= $p witness2)) (= (fold.max.6 $p) (x1 witness2)))) ; by max-attained
(assert (or (<= $p device0) (<= (ite (<= $n1 index1) (x0 device0) (x1 device0)) t5))) ; by max-bounds
(assert (or (<= $p witness0) (<= t11 t5))) ; by max-bounds
(assert (or (<= $p witness1) (<= (ite (<= $n1 index1) (x0 witness1) (x1 witness1)) t5))) ; by max-bounds
(assert (or (<= $p witness2) (<= (ite (<= $n1 index1) (x0 witness2) (x1 witness2)) t5))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness2) (<= (x0 witness2) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x1 device0) (fold.max.6 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x1 witness0) (fold.max.6 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x1 witness1) (fold.max.6 $p)))) ; by max-bounds
(assert (or (<= $p witness2) (<= (x1 witness2) (fold.max.6 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; concat: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Bool) Int)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(define-fun t5 () Int (fold.min $p (<= $n1 index1)))
(declare-fun fold.min.5 (Int) Int)
(declare-fun fold.min.6 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(declare-fun x1 (Int) Int)
(define-fun t11 () Int (ite (<= $n1 index1) (x0 witness0) (x1 witness0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (<= $n1 index1) (fold.min.5 $p) (fold.min.6 $p))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t5 t11))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.5 $p) (x0 witness1)))) ; by min-attained
(assert (<= 0 witness2))
(assert (and (not (<= $p witness2)) (= (x1 witness2) (fold.min.6 $p)))) ; by min-attained
(assert (or (<= $p device0) (<= t5 (ite (<= $n1 index1) (x0 device0) (x1 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= t5 t11))) ; by min-bounds
(assert (or (<= $p witness1) (<= t5 (ite (<= $n1 index1) (x0 witness1) (x1 witness1))))) ; by min-bounds
(assert (or (<= $p witness2) (<= t5 (ite (<= $n1 index1) (x0 witness2) (x1 witness2))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.5 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.5 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.5 $p) (x0 witness1)))) ; by min-bounds
(assert (or (<= $p witness2) (<= (fold.min.5 $p) (x0 witness2)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.6 $p) (x1 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.6 $p) (x1 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.6 $p) (x1 witness1)))) ; by min-bounds
(assert (or (<= $p witness2) (<= (fold.min.6 $p) (x1 witness2)))) ; by min-bounds
(check-sat)
(pop 1)

; concat: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Bool) Int)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(define-fun t5 () Int (fold.sum $p (<= $n1 index1)))
(declare-fun fold.sum.5 (Int) Int)
(declare-fun fold.sum.6 (Int) Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (<= $n1 index1) (fold.sum.5 $p) (fold.sum.6 $p))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (= (+ (ite (<= $n1 index1) (fold.sum.5 $p) 0) (ite (<= $n1 index1) 0 (fold.sum.6 $p))) t5)) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; concat: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; concat_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; concat_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Bool) Bool)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(define-fun t5 () Bool (fold.all $p (<= $n1 index1)))
(declare-fun fold.all.5 (Int) Bool)
(declare-fun fold.all.6 (Int) Bool)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Bool)
(declare-fun x1 (Int) Bool)
(define-fun t11 () Bool (and (not (<= $p witness0)) (not (ite (<= $n1 index1) (x0 witness0) (x1 witness0)))))
(declare-fun witness1 () Int)
(define-fun t13 () Bool (and (not (<= $p witness1)) (not (x0 witness1))))
(declare-fun witness2 () Int)
(define-fun t15 () Bool (and (not (<= $p witness2)) (not (x1 witness2))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (<= $n1 index1) (fold.all.5 $p) (fold.all.6 $p))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (<= 0 witness0))
(assert (or t5 t11)) ; by all-attained
(assert (<= 0 witness1))
(assert (or (fold.all.5 $p) t13)) ; by all-attained
(assert (<= 0 witness2))
(assert (or (fold.all.6 $p) t15)) ; by all-attained
(assert (or (not (and (not (<= $p device0)) (not (ite (<= $n1 index1) (x0 device0) (x1 device0))))) (not t5))) ; by all-bounds
(assert (or (not t11) (not t5))) ; by all-bounds
(assert (or (not (and (not (<= $p witness1)) (not (ite (<= $n1 index1) (x0 witness1) (x1 witness1))))) (not t5))) ; by all-bounds
(assert (or (not (and (not (<= $p witness2)) (not (ite (<= $n1 index1) (x0 witness2) (x1 witness2))))) (not t5))) ; by all-bounds
(assert (or (not (and (not (<= $p device0)) (not (x0 device0)))) (not (fold.all.5 $p)))) ; by all-bounds
(assert (or (not (and (not (<= $p witness0)) (not (x0 witness0)))) (not (fold.all.5 $p)))) ; by all-bounds
(assert (or (not t13) (not (fold.all.5 $p)))) ; by all-bounds
(assert (or (not (and (not (<= $p witness2)) (not (x0 witness2)))) (not (fold.all.5 $p)))) ; by all-bounds
(assert (or (not (and (not (<= $p device0)) (not (x1 device0)))) (not (fold.all.6 $p)))) ; by all-bounds
(assert (or (not (and (not (<= $p witness0)) (not (x1 witness0)))) (not (fold.all.6 $p)))) ; by all-bounds
(assert (or (not (and (not (<= $p witness1)) (not (x1 witness1)))) (not (fold.all.6 $p)))) ; by all-bounds
(assert (or (not t15) (not (fold.all.6 $p)))) ; by all-bounds
(check-sat)
(pop 1)

; concat_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Bool Int Int) Int)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(define-fun t5 () Int (fold.min $p (<= $n1 index1) 1 0))
(declare-fun fold.min.5 (Int) Int)
(declare-fun fold.all (Int) Bool)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(declare-fun x1 (Int) Bool)
(define-fun t11 () Int (ite (<= $n1 index1) (x0 witness0) (ite (x1 witness0) 1 0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t14 () Bool (and (not (<= $p witness2)) (not (x1 witness2))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (<= $n1 index1) (fold.min.5 $p) (ite (fold.all $p) 1 0))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t5 t11))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.5 $p) (x0 witness1)))) ; by min-attained
(assert (<= 0 witness2))
(assert (or (fold.all $p) t14)) ; by all-attained
(assert (or (<= $p device0) (<= t5 (ite (<= $n1 index1) (x0 device0) (ite (x1 device0) 1 0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= t5 t11))) ; by min-bounds
(assert (or (<= $p witness1) (<= t5 (ite (<= $n1 index1) (x0 witness1) (ite (x1 witness1) 1 0))))) ; by min-bounds
(assert (or (<= $p witness2) (<= t5 (ite (<= $n1 index1) (x0 witness2) (ite (x1 witness2) 1 0))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.5 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.5 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.5 $p) (x0 witness1)))) ; by min-bounds
(assert (or (<= $p witness2) (<= (fold.min.5 $p) (x0 witness2)))) ; by min-bounds
(assert (or (not (and (not (<= $p device0)) (not (x1 device0)))) (not (fold.all $p)))) ; by all-bounds
(assert (or (not (and (not (<= $p witness0)) (not (x1 witness0)))) (not (fold.all $p)))) ; by all-bounds
(assert (or (not (and (not (<= $p witness1)) (not (x1 witness1)))) (not (fold.all $p)))) ; by all-bounds
(assert (or (not t14) (not (fold.all $p)))) ; by all-bounds
(check-sat)
(pop 1)

; concat_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.any (Int Bool) Bool)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(define-fun t5 () Bool (fold.any $p (<= $n1 index1)))
(declare-fun fold.any.5 (Int) Bool)
(declare-fun fold.any.6 (Int) Bool)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Bool)
(declare-fun x1 (Int) Bool)
(define-fun t11 () Bool (and (not (<= $p witness0)) (ite (<= $n1 index1) (x0 witness0) (x1 witness0))))
(declare-fun witness1 () Int)
(define-fun t13 () Bool (and (not (<= $p witness1)) (x0 witness1)))
(declare-fun witness2 () Int)
(define-fun t15 () Bool (and (not (<= $p witness2)) (x1 witness2)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (<= $n1 index1) (fold.any.5 $p) (fold.any.6 $p))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (<= 0 witness0))
(assert (or (not t5) t11)) ; by any-attained
(assert (<= 0 witness1))
(assert (or (not (fold.any.5 $p)) t13)) ; by any-attained
(assert (<= 0 witness2))
(assert (or (not (fold.any.6 $p)) t15)) ; by any-attained
(assert (or (not (and (not (<= $p device0)) (ite (<= $n1 index1) (x0 device0) (x1 device0)))) t5)) ; by any-bounds
(assert (or (not t11) t5)) ; by any-bounds
(assert (or (not (and (not (<= $p witness1)) (ite (<= $n1 index1) (x0 witness1) (x1 witness1)))) t5)) ; by any-bounds
(assert (or (not (and (not (<= $p witness2)) (ite (<= $n1 index1) (x0 witness2) (x1 witness2)))) t5)) ; by any-bounds
(assert (or (not (and (not (<= $p device0)) (x0 device0))) (fold.any.5 $p))) ; by any-bounds
(assert (or (not (and (not (<= $p witness0)) (x0 witness0))) (fold.any.5 $p))) ; by any-bounds
(assert (or (not t13) (fold.any.5 $p))) ; by any-bounds
(assert (or (not (and (not (<= $p witness2)) (x0 witness2))) (fold.any.5 $p))) ; by any-bounds
(assert (or (not (and (not (<= $p device0)) (x1 device0))) (fold.any.6 $p))) ; by any-bounds
(assert (or (not (and (not (<= $p witness0)) (x1 witness0))) (fold.any.6 $p))) ; by any-bounds
(assert (or (not (and (not (<= $p witness1)) (x1 witness1))) (fold.any.6 $p))) ; by any-bounds
(assert (or (not t15) (fold.any.6 $p))) ; by any-bounds
(check-sat)
(pop 1)

; concat_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Bool Int Int) Int)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(define-fun t5 () Int (fold.max $p (<= $n1 index1) 1 0))
(declare-fun fold.max.5 (Int) Int)
(declare-fun fold.any (Int) Bool)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(declare-fun x1 (Int) Bool)
(define-fun t11 () Int (ite (<= $n1 index1) (x0 witness0) (ite (x1 witness0) 1 0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t14 () Bool (and (not (<= $p witness2)) (x1 witness2)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (<= $n1 index1) (fold.max.5 $p) (ite (fold.any $p) 1 0))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t5 t11))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x0 witness1) (fold.max.5 $p)))) ; by max-attained
(assert (<= 0 witness2))
(assert (or (not (fold.any $p)) t14)) ; by any-attained
(assert (or (<= $p device0) (<= (ite (<= $n1 index1) (x0 device0) (ite (x1 device0) 1 0)) t5))) ; by max-bounds
(assert (or (<= $p witness0) (<= t11 t5))) ; by max-bounds
(assert (or (<= $p witness1) (<= (ite (<= $n1 index1) (x0 witness1) (ite (x1 witness1) 1 0)) t5))) ; by max-bounds
(assert (or (<= $p witness2) (<= (ite (<= $n1 index1) (x0 witness2) (ite (x1 witness2) 1 0)) t5))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness2) (<= (x0 witness2) (fold.max.5 $p)))) ; by max-bounds
(assert (or (not (and (not (<= $p device0)) (x1 device0))) (fold.any $p))) ; by any-bounds
(assert (or (not (and (not (<= $p witness0)) (x1 witness0))) (fold.any $p))) ; by any-bounds
(assert (or (not (and (not (<= $p witness1)) (x1 witness1))) (fold.any $p))) ; by any-bounds
(assert (or (not t14) (fold.any $p))) ; by any-bounds
(check-sat)
(pop 1)

; concat_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Bool) Int)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(define-fun t5 () Int (fold.max $p (<= $n1 index1)))
(declare-fun fold.max.5 (Int) Int)
(declare-fun fold.max.6 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(declare-fun x1 (Int) Int)
(define-fun t11 () Int (ite (<= $n1 index1) (x0 witness0) (x1 witness0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (<= $n1 index1) (fold.max.5 $p) (fold.max.6 $p))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t5 t11))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x0 witness1) (fold.max.5 $p)))) ; by max-attained
(assert (<= 0 witness2))
(assert (and (not (<= $p witness2)) (= (fold.max.6 $p) (x1 witness2)))) ; by max-attained
(assert (or (<= $p device0) (<= (ite (<= $n1 index1) (x0 device0) (x1 device0)) t5))) ; by max-bounds
(assert (or (<= $p witness0) (<= t11 t5))) ; by max-bounds
(assert (or (<= $p witness1) (<= (ite (<= $n1 index1) (x0 witness1) (x1 witness1)) t5))) ; by max-bounds
(assert (or (<= $p witness2) (<= (ite (<= $n1 index1) (x0 witness2) (x1 witness2)) t5))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness2) (<= (x0 witness2) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x1 device0) (fold.max.6 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x1 witness0) (fold.max.6 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x1 witness1) (fold.max.6 $p)))) ; by max-bounds
(assert (or (<= $p witness2) (<= (x1 witness2) (fold.max.6 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; concat_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Bool) Int)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(define-fun t5 () Int (fold.min $p (<= $n1 index1)))
(declare-fun fold.min.5 (Int) Int)
(declare-fun fold.min.6 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(declare-fun x1 (Int) Int)
(define-fun t11 () Int (ite (<= $n1 index1) (x0 witness0) (x1 witness0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (<= $n1 index1) (fold.min.5 $p) (fold.min.6 $p))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t5 t11))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.5 $p) (x0 witness1)))) ; by min-attained
(assert (<= 0 witness2))
(assert (and (not (<= $p witness2)) (= (x1 witness2) (fold.min.6 $p)))) ; by min-attained
(assert (or (<= $p device0) (<= t5 (ite (<= $n1 index1) (x0 device0) (x1 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= t5 t11))) ; by min-bounds
(assert (or (<= $p witness1) (<= t5 (ite (<= $n1 index1) (x0 witness1) (x1 witness1))))) ; by min-bounds
(assert (or (<= $p witness2) (<= t5 (ite (<= $n1 index1) (x0 witness2) (x1 witness2))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.5 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.5 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.5 $p) (x0 witness1)))) ; by min-bounds
(assert (or (<= $p witness2) (<= (fold.min.5 $p) (x0 witness2)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.6 $p) (x1 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.6 $p) (x1 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.6 $p) (x1 witness1)))) ; by min-bounds
(assert (or (<= $p witness2) (<= (fold.min.6 $p) (x1 witness2)))) ; by min-bounds
(check-sat)
(pop 1)

; concat_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Bool) Int)
(declare-fun $n1 () Int)
(declare-fun index1 () Int)
(define-fun t5 () Int (fold.sum $p (<= $n1 index1)))
(declare-fun fold.sum.5 (Int) Int)
(declare-fun fold.sum.6 (Int) Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (<= $n1 index1) (fold.sum.5 $p) (fold.sum.6 $p))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index1))
(assert (= (+ (ite (<= $n1 index1) (fold.sum.5 $p) 0) (ite (<= $n1 index1) 0 (fold.sum.6 $p))) t5)) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; concat_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; cross_entropy: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x1 () Int)
(declare-fun $n0 () Int)
(define-fun t4 () Bool (and (<= 0 x1) (not (<= $n0 x1))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t4) ; given
(assert (<= 0 $n0))
(assert (not t4)) ; suppose that the claim fails
(check-sat)
(pop 1)

; cross_entropy: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(declare-fun fold.all.5 (Int Int Int Int) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t8 () Bool (fold.all.5 (length $n0 $p device0) 0 (offset $n0 $p device0) $n1))
(define-fun t9 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Int)
(define-fun t12 () Int (+ witness0 (offset $n0 $p device0)))
(define-fun t13 () Bool (not (and (<= 0 (x1 t12)) (not (<= $n1 (x1 t12))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n0 0 $n1)) ; given
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert (not t8)) ; suppose that the claim fails
(assert (<= 0 (length $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t9 $n0) (or (not (= device0 0)) (and (= (offset $n0 $p device0) 0) (or (not (<= 1 $n0)) (<= 1 (length $n0 $p device0))))) (or (not (= (+ device0 1) $p)) (= $n0 t9))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p device0)))
(assert (<= 0 witness0))
(assert (or t8 (and (not (<= (length $n0 $p device0) witness0)) t13))) ; by all-attained
(assert (or (not (and (not (<= $n0 t12)) t13)) (not (fold.all $n0 0 $n1)))) ; by all-bounds
(check-sat)
(pop 1)

; cross_entropy: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; cross_entropy_grad: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x1 () Int)
(declare-fun $n0 () Int)
(define-fun t4 () Bool (and (<= 0 x1) (not (<= $n0 x1))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t4) ; given
(assert (<= 0 $n0))
(assert (not t4)) ; suppose that the claim fails
(check-sat)
(pop 1)

; cross_entropy_grad: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(define-fun t5 () Bool (not (fold.all $n0 0 $n1)))
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Int)
(define-fun t8 () Bool (and (not (<= $n0 witness0)) (not (and (<= 0 (x1 witness0)) (not (<= $n1 (x1 witness0)))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n0 0 $n1)) ; given
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert t5) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (or (fold.all $n0 0 $n1) t8)) ; by all-attained
(assert (or (not t8) t5)) ; by all-bounds
(check-sat)
(pop 1)

; cross_entropy_grad: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(declare-fun fold.all.5 (Int Int Int Int) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t8 () Bool (fold.all.5 (length $n0 $p device0) 0 (offset $n0 $p device0) $n1))
(define-fun t9 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Int)
(define-fun t12 () Int (+ witness0 (offset $n0 $p device0)))
(define-fun t13 () Bool (not (and (<= 0 (x1 t12)) (not (<= $n1 (x1 t12))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n0 0 $n1)) ; given
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert (not t8)) ; suppose that the claim fails
(assert (<= 0 (length $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t9 $n0) (or (not (= device0 0)) (and (= (offset $n0 $p device0) 0) (or (not (<= 1 $n0)) (<= 1 (length $n0 $p device0))))) (or (not (= (+ device0 1) $p)) (= $n0 t9))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p device0)))
(assert (<= 0 witness0))
(assert (or t8 (and (not (<= (length $n0 $p device0) witness0)) t13))) ; by all-attained
(assert (or (not (and (not (<= $n0 t12)) t13)) (not (fold.all $n0 0 $n1)))) ; by all-bounds
(check-sat)
(pop 1)

; cross_entropy_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x1 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun fold.sum.6 (Int Real) Real)
(declare-fun inverse (Real) Real)
(declare-fun fn.exp (Real) Real)
(declare-fun x0 (Int) Real)
(define-fun t10 () Real (+ (* (fn.exp (x0 index0)) (inverse (fold.sum $n0))) (* (- 1.0) (ite (= index0 x1) 1.0 0.0))))
(declare-fun fold.sum.10 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (<= 0 x1) (not (<= $n0 x1)))) ; given
(assert (<= 0 $n0))
(assert (and (not (<= $n0 index0)) (not (= (fold.sum $n0) 0.0)) (not (= (fold.sum.6 $p t10) (* t10 (fold.sum.10 $p)))))) ; suppose that the claim fails
(assert (<= 0 index0))
(assert (= (fold.sum.6 $p t10) (+ (ite (= index0 x1) (* (- 1.0) (fold.sum.10 $p)) 0.0) (* (fold.sum.10 $p) (* (inverse (fold.sum $n0)) (fn.exp (x0 index0))))))) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; cross_entropy_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; cross_entropy_reverse: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x1 () Int)
(declare-fun $n0 () Int)
(define-fun t4 () Bool (and (<= 0 x1) (not (<= $n0 x1))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t4) ; given
(assert (<= 0 $n0))
(assert (not t4)) ; suppose that the claim fails
(check-sat)
(pop 1)

; cross_entropy_reverse: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(declare-fun fold.all.5 (Int Int Int Int) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t8 () Bool (fold.all.5 (length $n0 $p device0) 0 (offset $n0 $p device0) $n1))
(define-fun t9 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Int)
(define-fun t12 () Int (+ witness0 (offset $n0 $p device0)))
(define-fun t13 () Bool (not (and (<= 0 (x1 t12)) (not (<= $n1 (x1 t12))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n0 0 $n1)) ; given
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert (not t8)) ; suppose that the claim fails
(assert (<= 0 (length $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t9 $n0) (or (not (= device0 0)) (and (= (offset $n0 $p device0) 0) (or (not (<= 1 $n0)) (<= 1 (length $n0 $p device0))))) (or (not (= (+ device0 1) $p)) (= $n0 t9))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p device0)))
(assert (<= 0 witness0))
(assert (or t8 (and (not (<= (length $n0 $p device0) witness0)) t13))) ; by all-attained
(assert (or (not (and (not (<= $n0 t12)) t13)) (not (fold.all $n0 0 $n1)))) ; by all-bounds
(check-sat)
(pop 1)

; cross_entropy_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; divide: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun $n2 () Real)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.5 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p $n2) (* (fold.sum.5 $p) (inverse $n2))))) ; suppose that the claim fails
(assert (= (fold.sum $p $n2) (* (inverse $n2) (fold.sum.5 $p)))) ; by ring, sum-scales
(check-sat)
(pop 1)

; divide: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; divide_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(declare-fun fold.sum.5 (Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $n0 $p $n1 0))
(declare-fun fold.all (Int Int) Bool)
(declare-fun fold.sum.7 (Int Int Int Int Int) Real)
(define-fun t9 () Real (fold.sum.7 $p $n0 $n1 $p 0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0 $n1) t6)) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert (and (fold.all $n0 $n1) (not (= t9 (fold.sum $n0 $n1))))) ; suppose that the claim fails
(assert (= t9 t6)) ; by ring, sum-fubini
(check-sat)
(pop 1)

; divide_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int) Bool)
(declare-fun $n0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun fold.sum.5 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (fold.all $n0) (not (= (fold.sum $p $n0) (fold.sum.5 $n0 $p))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (= (fold.sum.5 $n0 $p) (fold.sum $p $n0))) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; divide_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(define-fun t5 () Real (fold.sum $p $n1 $p index0 0))
(declare-fun fold.sum.5 (Int Int) Real)
(define-fun t7 () Bool (= t5 (fold.sum.5 $n1 index0)))
(declare-fun fold.sum.6 (Int Int Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.all (Int) Bool)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t7) ; by sum-partition
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (= t5 (fold.sum.6 $p $n1 $p 0 index0))) ; by ring
(assert (and (not (<= $n0 index0)) (fold.all $n1) (not t7))) ; suppose that the claim fails
(assert (<= 0 $n0))
(check-sat)
(pop 1)

; divide_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x1 () Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun inverse (Real) Real)
(define-fun t5 () Real (fold.sum $p (inverse x1)))
(declare-fun fold.sum.5 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (= x1 0.0)) (not (= t5 (* (fold.sum.5 $p) (inverse x1)))))) ; suppose that the claim fails
(assert (= (* (inverse x1) (fold.sum.5 $p)) t5)) ; by ring, sum-scales
(check-sat)
(pop 1)

; divide_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int) Real)
(define-fun t5 () Bool (= (fold.sum $p $n0 $p 0) (fold.sum.4 $n0 0)))
(declare-fun fold.all (Int) Bool)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t5) ; by sum-partition
(assert (<= 0 $n0))
(assert (and (fold.all $n0) (not t5))) ; suppose that the claim fails
(check-sat)
(pop 1)

; divide_grad: output 0 is defined on each device
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int) Bool)
(declare-fun $n0 () Int)
(declare-fun fold.all.4 (Int Int) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t7 () Bool (fold.all.4 (length $n0 $p device0) (offset $n0 $p device0)))
(define-fun t8 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Real)
(define-fun t11 () Int (+ witness0 (offset $n0 $p device0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (fold.all $n0) (not t7))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 (length $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t8 $n0) (or (not (= device0 0)) (and (= (offset $n0 $p device0) 0) (or (not (<= 1 $n0)) (<= 1 (length $n0 $p device0))))) (or (not (= (+ device0 1) $p)) (= $n0 t8))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p device0)))
(assert (<= 0 witness0))
(assert (or t7 (and (not (<= (length $n0 $p device0) witness0)) (= (x1 t11) 0.0)))) ; by all-attained
(assert (or (not (and (not (<= $n0 t11)) (= (x1 t11) 0.0))) (not (fold.all $n0)))) ; by all-bounds
(check-sat)
(pop 1)

; divide_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Real) Real)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(declare-fun x1 () Real)
(define-fun t6 () Real (fold.sum $n0 $n1 (* x1 x1)))
(declare-fun fold.sum.6 (Int Int Int Int Real) Real)
(define-fun t8 () Real (fold.sum.6 $n0 $p $n1 0 (* x1 x1)))
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.8 (Int Int Int Int) Real)
(define-fun t11 () Real (* (- 1.0) (* (inverse x1) (* (inverse x1) (fold.sum.8 $n0 $p $n1 0)))))
(declare-fun fold.sum.9 (Int Int Int Int Int Real) Real)
(define-fun t13 () Real (fold.sum.9 $p $n0 $n1 $p 0 (* x1 x1)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= t6 t8)) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert (= t11 t8)) ; by ring, sum-scales
(assert (and (or (<= $n0 0) (<= $n1 0) (not (= (* x1 x1) 0.0))) (not (= t13 t6)))) ; suppose that the claim fails
(assert (= t11 t13)) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; divide_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun x1 () Real)
(declare-fun fold.sum (Int Int Real) Real)
(define-fun t5 () Real (fold.sum $p $n0 (* x1 x1)))
(declare-fun fold.sum.5 (Int Int Real) Real)
(define-fun t7 () Real (fold.sum.5 $n0 $p (* x1 x1)))
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.7 (Int Int) Real)
(define-fun t10 () Real (* (- 1.0) (* (inverse x1) (* (inverse x1) (fold.sum.7 $n0 $p)))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (or (<= $n0 0) (not (= (* x1 x1) 0.0))) (not (= t5 t7)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (= t5 t10)) ; by ring, sum-fubini, sum-scales
(assert (= t7 t10)) ; by ring, sum-scales
(check-sat)
(pop 1)

; divide_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun $n0 () Int)
(declare-fun x1 () Real)
(declare-fun fold.sum.5 (Int Int Int Int Real) Real)
(define-fun t6 () Real (fold.sum.5 $p $n0 $p 0 (* x1 x1)))
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.7 (Int Int Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0 (* x1 x1)) t6)) ; by sum-partition
(assert (<= 0 $n0))
(assert (= (* (- 1.0) (* (inverse x1) (* (inverse x1) (fold.sum.7 $p $n0 $p 0)))) t6)) ; by ring, sum-scales
(assert (and (or (<= $n0 0) (not (= (* x1 x1) 0.0))) (not (= t6 (fold.sum $n0 (* x1 x1)))))) ; suppose that the claim fails
(check-sat)
(pop 1)

; divide_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x2 () Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun inverse (Real) Real)
(declare-fun x1 () Real)
(define-fun t6 () Real (* (* (- 1.0) x1) (inverse (* x2 x2))))
(declare-fun fold.sum.6 (Int) Real)
(define-fun t8 () Real (* (- 1.0) (* (* (inverse x2) (inverse x2)) (* x1 (fold.sum.6 $p)))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (= (* x2 x2) 0.0)) (not (= (fold.sum $p t6) (* (fold.sum.6 $p) t6))))) ; suppose that the claim fails
(assert (= t8 (fold.sum $p t6))) ; by ring, sum-scales
(assert (= t8 (* (fold.sum.6 $p) t6))) ; by ring
(check-sat)
(pop 1)

; divide_grad: output 1 is defined on each device
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun x0 () Real)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t6 () Int (+ (offset $n1 $p device0) (length $n1 $p device0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (or (<= $n1 0) (not (= (* x0 x0) 0.0))) (not (or (<= (length $n1 $p device0) 0) (not (= (* x0 x0) 0.0)))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 (length $n1 $p device0)))
(assert (or (<= $p device0) (and (<= t6 $n1) (or (not (= device0 0)) (and (= (offset $n1 $p device0) 0) (or (not (<= 1 $n1)) (<= 1 (length $n1 $p device0))))) (or (not (= (+ device0 1) $p)) (= t6 $n1))))) ; by chunk-bounds
(assert (<= 0 (offset $n1 $p device0)))
(check-sat)
(pop 1)

; divide_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; divide_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun $n2 () Real)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.5 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p $n2) (* (fold.sum.5 $p) (inverse $n2))))) ; suppose that the claim fails
(assert (= (fold.sum $p $n2) (* (inverse $n2) (fold.sum.5 $p)))) ; by ring, sum-scales
(check-sat)
(pop 1)

; divide_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; embedding: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x0 () Int)
(declare-fun $n0 () Int)
(define-fun t4 () Bool (and (<= 0 x0) (not (<= $n0 x0))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t4) ; given
(assert (<= 0 $n0))
(assert (not t4)) ; suppose that the claim fails
(check-sat)
(pop 1)

; embedding: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(define-fun t5 () Bool (not (fold.all $n0 0 $n1)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(define-fun t8 () Bool (and (not (<= $n0 witness0)) (not (and (<= 0 (x0 witness0)) (not (<= $n1 (x0 witness0)))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n0 0 $n1)) ; given
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert t5) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (or (fold.all $n0 0 $n1) t8)) ; by all-attained
(assert (or (not t8) t5)) ; by all-bounds
(check-sat)
(pop 1)

; embedding: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(declare-fun fold.all.5 (Int Int Int Int) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t8 () Bool (fold.all.5 (length $n0 $p device0) 0 (offset $n0 $p device0) $n1))
(define-fun t9 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(define-fun t12 () Int (+ witness0 (offset $n0 $p device0)))
(define-fun t13 () Bool (not (and (<= 0 (x0 t12)) (not (<= $n1 (x0 t12))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n0 0 $n1)) ; given
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert (not t8)) ; suppose that the claim fails
(assert (<= 0 (length $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t9 $n0) (or (not (= device0 0)) (and (= (offset $n0 $p device0) 0) (or (not (<= 1 $n0)) (<= 1 (length $n0 $p device0))))) (or (not (= (+ device0 1) $p)) (= $n0 t9))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p device0)))
(assert (<= 0 witness0))
(assert (or t8 (and (not (<= (length $n0 $p device0) witness0)) t13))) ; by all-attained
(assert (or (not (and (not (<= $n0 t12)) t13)) (not (fold.all $n0 0 $n1)))) ; by all-bounds
(check-sat)
(pop 1)

; embedding: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; embedding_grad: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x0 () Int)
(declare-fun $n0 () Int)
(define-fun t4 () Bool (and (<= 0 x0) (not (<= $n0 x0))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t4) ; given
(assert (<= 0 $n0))
(assert (not t4)) ; suppose that the claim fails
(check-sat)
(pop 1)

; embedding_grad: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(define-fun t5 () Bool (not (fold.all $n0 0 $n1)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(define-fun t8 () Bool (and (not (<= $n0 witness0)) (not (and (<= 0 (x0 witness0)) (not (<= $n1 (x0 witness0)))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n0 0 $n1)) ; given
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert t5) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (or (fold.all $n0 0 $n1) t8)) ; by all-attained
(assert (or (not t8) t5)) ; by all-bounds
(check-sat)
(pop 1)

; embedding_grad: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(declare-fun fold.all.5 (Int Int Int Int) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t8 () Bool (fold.all.5 (length $n0 $p device0) 0 (offset $n0 $p device0) $n1))
(define-fun t9 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(define-fun t12 () Int (+ witness0 (offset $n0 $p device0)))
(define-fun t13 () Bool (not (and (<= 0 (x0 t12)) (not (<= $n1 (x0 t12))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n0 0 $n1)) ; given
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert (not t8)) ; suppose that the claim fails
(assert (<= 0 (length $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t9 $n0) (or (not (= device0 0)) (and (= (offset $n0 $p device0) 0) (or (not (<= 1 $n0)) (<= 1 (length $n0 $p device0))))) (or (not (= (+ device0 1) $p)) (= $n0 t9))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p device0)))
(assert (<= 0 witness0))
(assert (or t8 (and (not (<= (length $n0 $p device0) witness0)) t13))) ; by all-attained
(assert (or (not (and (not (<= $n0 t12)) t13)) (not (fold.all $n0 0 $n1)))) ; by all-bounds
(check-sat)
(pop 1)

; embedding_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Bool) Real)
(declare-fun index0 () Int)
(declare-fun x0 () Int)
(define-fun t5 () Real (fold.max $p (= index0 x0)))
(declare-fun fold.max.5 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Real)
(define-fun t9 () Real (ite (= index0 x0) (x1 witness0) 0.0))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (= index0 x0) (fold.max.5 $p) 0.0)))) ; suppose that the claim fails
(assert (<= 0 index0))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t9 t5))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.5 $p) (x1 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (ite (= index0 x0) (x1 device0) 0.0) t5))) ; by max-bounds
(assert (or (<= $p witness0) (<= t9 t5))) ; by max-bounds
(assert (or (<= $p witness1) (<= (ite (= index0 x0) (x1 witness1) 0.0) t5))) ; by max-bounds
(assert (or (<= $p device0) (<= (x1 device0) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x1 witness0) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x1 witness1) (fold.max.5 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; embedding_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Bool) Real)
(declare-fun index0 () Int)
(declare-fun x0 () Int)
(define-fun t5 () Real (fold.min $p (= index0 x0)))
(declare-fun fold.min.5 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Real)
(define-fun t9 () Real (ite (= index0 x0) (x1 witness0) 0.0))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (= index0 x0) (fold.min.5 $p) 0.0)))) ; suppose that the claim fails
(assert (<= 0 index0))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t9 t5))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.5 $p) (x1 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= t5 (ite (= index0 x0) (x1 device0) 0.0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= t5 t9))) ; by min-bounds
(assert (or (<= $p witness1) (<= t5 (ite (= index0 x0) (x1 witness1) 0.0)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.5 $p) (x1 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.5 $p) (x1 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.5 $p) (x1 witness1)))) ; by min-bounds
(check-sat)
(pop 1)

; embedding_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun $n2 () Int)
(declare-fun index1 () Int)
(declare-fun fold.sum (Int Int Int Int) Real)
(define-fun t9 () Real (fold.sum $p $n0 index0 index1))
(declare-fun fold.sum.9 (Int Int Int Int) Real)
(define-fun t11 () Real (fold.sum.9 $n0 index0 $p index1))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n0 0 $n1)) ; given
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert (and (not (<= $n1 index0)) (not (<= $n2 index1)) (not (= t9 t11)))) ; suppose that the claim fails
(assert (<= 0 index0))
(assert (<= 0 $n2))
(assert (<= 0 index1))
(assert (= t11 t9)) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; embedding_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Bool) Real)
(declare-fun index0 () Int)
(declare-fun x0 () Int)
(define-fun t5 () Real (fold.sum $p (= index0 x0)))
(declare-fun fold.sum.5 (Int) Real)
(define-fun t7 () Real (ite (= index0 x0) (fold.sum.5 $p) 0.0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 t7))) ; suppose that the claim fails
(assert (<= 0 index0))
(assert (= t7 t5)) ; by ring, sum-scales
(check-sat)
(pop 1)

; embedding_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(declare-fun fold.sum (Int Int Int Int Int Int) Real)
(declare-fun index0 () Int)
(declare-fun index1 () Int)
(declare-fun fold.sum.8 (Int Int Int) Real)
(define-fun t9 () Bool (= (fold.sum $p $n0 $p index0 0 index1) (fold.sum.8 $n0 index0 index1)))
(declare-fun $n2 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n0 0 $n1)) ; given
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert t9) ; by sum-partition
(assert (<= 0 index0))
(assert (<= 0 index1))
(assert (and (not (<= $n1 index0)) (not (<= $n2 index1)) (not t9))) ; suppose that the claim fails
(assert (<= 0 $n2))
(check-sat)
(pop 1)

; embedding_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; embedding_reverse: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x0 () Int)
(declare-fun $n0 () Int)
(define-fun t4 () Bool (and (<= 0 x0) (not (<= $n0 x0))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t4) ; given
(assert (<= 0 $n0))
(assert (not t4)) ; suppose that the claim fails
(check-sat)
(pop 1)

; embedding_reverse: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(define-fun t5 () Bool (not (fold.all $n0 0 $n1)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(define-fun t8 () Bool (and (not (<= $n0 witness0)) (not (and (<= 0 (x0 witness0)) (not (<= $n1 (x0 witness0)))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n0 0 $n1)) ; given
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert t5) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (or (fold.all $n0 0 $n1) t8)) ; by all-attained
(assert (or (not t8) t5)) ; by all-bounds
(check-sat)
(pop 1)

; embedding_reverse: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(declare-fun fold.all.5 (Int Int Int Int) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t8 () Bool (fold.all.5 (length $n0 $p device0) 0 (offset $n0 $p device0) $n1))
(define-fun t9 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(define-fun t12 () Int (+ witness0 (offset $n0 $p device0)))
(define-fun t13 () Bool (not (and (<= 0 (x0 t12)) (not (<= $n1 (x0 t12))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n0 0 $n1)) ; given
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert (not t8)) ; suppose that the claim fails
(assert (<= 0 (length $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t9 $n0) (or (not (= device0 0)) (and (= (offset $n0 $p device0) 0) (or (not (<= 1 $n0)) (<= 1 (length $n0 $p device0))))) (or (not (= (+ device0 1) $p)) (= $n0 t9))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p device0)))
(assert (<= 0 witness0))
(assert (or t8 (and (not (<= (length $n0 $p device0) witness0)) t13))) ; by all-attained
(assert (or (not (and (not (<= $n0 t12)) t13)) (not (fold.all $n0 0 $n1)))) ; by all-bounds
(check-sat)
(pop 1)

; embedding_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; exp: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fn.exp (Real) Real)
(declare-fun fold.max.4 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p) (fn.exp (fold.max.4 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p) (fn.exp (x0 witness0))))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.4 $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (fn.exp (x0 device0)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (fn.exp (x0 witness0)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (fn.exp (x0 witness1)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.4 $p)))) ; by max-bounds
(assert (or (not (< (fold.max.4 $p) (x0 witness0))) (< (fn.exp (fold.max.4 $p)) (fn.exp (x0 witness0))))) ; exp is monotone
(assert (or (not (< (fold.max.4 $p) (x0 device0))) (< (fn.exp (fold.max.4 $p)) (fn.exp (x0 device0))))) ; exp is monotone
(assert (or (not (< (fold.max.4 $p) (x0 witness1))) (< (fn.exp (fold.max.4 $p)) (fn.exp (x0 witness1))))) ; exp is monotone
(assert (or (not (< (x0 witness0) (fold.max.4 $p))) (< (fn.exp (x0 witness0)) (fn.exp (fold.max.4 $p))))) ; exp is monotone
(assert (or (not (< (x0 witness0) (x0 device0))) (< (fn.exp (x0 witness0)) (fn.exp (x0 device0))))) ; exp is monotone
(assert (or (not (< (x0 witness0) (x0 witness1))) (< (fn.exp (x0 witness0)) (fn.exp (x0 witness1))))) ; exp is monotone
(assert (or (not (< (x0 device0) (fold.max.4 $p))) (< (fn.exp (x0 device0)) (fn.exp (fold.max.4 $p))))) ; exp is monotone
(assert (or (not (< (x0 device0) (x0 witness0))) (< (fn.exp (x0 device0)) (fn.exp (x0 witness0))))) ; exp is monotone
(assert (or (not (< (x0 device0) (x0 witness1))) (< (fn.exp (x0 device0)) (fn.exp (x0 witness1))))) ; exp is monotone
(assert (or (not (< (x0 witness1) (fold.max.4 $p))) (< (fn.exp (x0 witness1)) (fn.exp (fold.max.4 $p))))) ; exp is monotone
(assert (or (not (< (x0 witness1) (x0 witness0))) (< (fn.exp (x0 witness1)) (fn.exp (x0 witness0))))) ; exp is monotone
(assert (or (not (< (x0 witness1) (x0 device0))) (< (fn.exp (x0 witness1)) (fn.exp (x0 device0))))) ; exp is monotone
(check-sat)
(pop 1)

; exp: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fn.exp (Real) Real)
(declare-fun fold.min.4 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) (fn.exp (fold.min.4 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) (fn.exp (x0 witness0))))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.4 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (fn.exp (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) (fn.exp (x0 witness0))))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (fn.exp (x0 witness1))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.4 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.4 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.4 $p) (x0 witness1)))) ; by min-bounds
(assert (or (not (< (fold.min.4 $p) (x0 witness0))) (< (fn.exp (fold.min.4 $p)) (fn.exp (x0 witness0))))) ; exp is monotone
(assert (or (not (< (fold.min.4 $p) (x0 device0))) (< (fn.exp (fold.min.4 $p)) (fn.exp (x0 device0))))) ; exp is monotone
(assert (or (not (< (fold.min.4 $p) (x0 witness1))) (< (fn.exp (fold.min.4 $p)) (fn.exp (x0 witness1))))) ; exp is monotone
(assert (or (not (< (x0 witness0) (fold.min.4 $p))) (< (fn.exp (x0 witness0)) (fn.exp (fold.min.4 $p))))) ; exp is monotone
(assert (or (not (< (x0 witness0) (x0 device0))) (< (fn.exp (x0 witness0)) (fn.exp (x0 device0))))) ; exp is monotone
(assert (or (not (< (x0 witness0) (x0 witness1))) (< (fn.exp (x0 witness0)) (fn.exp (x0 witness1))))) ; exp is monotone
(assert (or (not (< (x0 device0) (fold.min.4 $p))) (< (fn.exp (x0 device0)) (fn.exp (fold.min.4 $p))))) ; exp is monotone
(assert (or (not (< (x0 device0) (x0 witness0))) (< (fn.exp (x0 device0)) (fn.exp (x0 witness0))))) ; exp is monotone
(assert (or (not (< (x0 device0) (x0 witness1))) (< (fn.exp (x0 device0)) (fn.exp (x0 witness1))))) ; exp is monotone
(assert (or (not (< (x0 witness1) (fold.min.4 $p))) (< (fn.exp (x0 witness1)) (fn.exp (fold.min.4 $p))))) ; exp is monotone
(assert (or (not (< (x0 witness1) (x0 witness0))) (< (fn.exp (x0 witness1)) (fn.exp (x0 witness0))))) ; exp is monotone
(assert (or (not (< (x0 witness1) (x0 device0))) (< (fn.exp (x0 witness1)) (fn.exp (x0 device0))))) ; exp is monotone
(check-sat)
(pop 1)

; exp: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; exp_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun x1 () Real)
(declare-fun fold.sum.4 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p x1) (* (fold.sum.4 $p) x1)))) ; suppose that the claim fails
(assert (= (* x1 (fold.sum.4 $p)) (fold.sum $p x1))) ; by ring, sum-scales
(check-sat)
(pop 1)

; exp_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; exp_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fn.exp (Real) Real)
(declare-fun fold.max.4 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p) (fn.exp (fold.max.4 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p) (fn.exp (x0 witness0))))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.4 $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (fn.exp (x0 device0)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (fn.exp (x0 witness0)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (fn.exp (x0 witness1)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.4 $p)))) ; by max-bounds
(assert (or (not (< (fold.max.4 $p) (x0 witness0))) (< (fn.exp (fold.max.4 $p)) (fn.exp (x0 witness0))))) ; exp is monotone
(assert (or (not (< (fold.max.4 $p) (x0 device0))) (< (fn.exp (fold.max.4 $p)) (fn.exp (x0 device0))))) ; exp is monotone
(assert (or (not (< (fold.max.4 $p) (x0 witness1))) (< (fn.exp (fold.max.4 $p)) (fn.exp (x0 witness1))))) ; exp is monotone
(assert (or (not (< (x0 witness0) (fold.max.4 $p))) (< (fn.exp (x0 witness0)) (fn.exp (fold.max.4 $p))))) ; exp is monotone
(assert (or (not (< (x0 witness0) (x0 device0))) (< (fn.exp (x0 witness0)) (fn.exp (x0 device0))))) ; exp is monotone
(assert (or (not (< (x0 witness0) (x0 witness1))) (< (fn.exp (x0 witness0)) (fn.exp (x0 witness1))))) ; exp is monotone
(assert (or (not (< (x0 device0) (fold.max.4 $p))) (< (fn.exp (x0 device0)) (fn.exp (fold.max.4 $p))))) ; exp is monotone
(assert (or (not (< (x0 device0) (x0 witness0))) (< (fn.exp (x0 device0)) (fn.exp (x0 witness0))))) ; exp is monotone
(assert (or (not (< (x0 device0) (x0 witness1))) (< (fn.exp (x0 device0)) (fn.exp (x0 witness1))))) ; exp is monotone
(assert (or (not (< (x0 witness1) (fold.max.4 $p))) (< (fn.exp (x0 witness1)) (fn.exp (fold.max.4 $p))))) ; exp is monotone
(assert (or (not (< (x0 witness1) (x0 witness0))) (< (fn.exp (x0 witness1)) (fn.exp (x0 witness0))))) ; exp is monotone
(assert (or (not (< (x0 witness1) (x0 device0))) (< (fn.exp (x0 witness1)) (fn.exp (x0 device0))))) ; exp is monotone
(check-sat)
(pop 1)

; exp_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fn.exp (Real) Real)
(declare-fun fold.min.4 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) (fn.exp (fold.min.4 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) (fn.exp (x0 witness0))))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.4 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (fn.exp (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) (fn.exp (x0 witness0))))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (fn.exp (x0 witness1))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.4 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.4 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.4 $p) (x0 witness1)))) ; by min-bounds
(assert (or (not (< (fold.min.4 $p) (x0 witness0))) (< (fn.exp (fold.min.4 $p)) (fn.exp (x0 witness0))))) ; exp is monotone
(assert (or (not (< (fold.min.4 $p) (x0 device0))) (< (fn.exp (fold.min.4 $p)) (fn.exp (x0 device0))))) ; exp is monotone
(assert (or (not (< (fold.min.4 $p) (x0 witness1))) (< (fn.exp (fold.min.4 $p)) (fn.exp (x0 witness1))))) ; exp is monotone
(assert (or (not (< (x0 witness0) (fold.min.4 $p))) (< (fn.exp (x0 witness0)) (fn.exp (fold.min.4 $p))))) ; exp is monotone
(assert (or (not (< (x0 witness0) (x0 device0))) (< (fn.exp (x0 witness0)) (fn.exp (x0 device0))))) ; exp is monotone
(assert (or (not (< (x0 witness0) (x0 witness1))) (< (fn.exp (x0 witness0)) (fn.exp (x0 witness1))))) ; exp is monotone
(assert (or (not (< (x0 device0) (fold.min.4 $p))) (< (fn.exp (x0 device0)) (fn.exp (fold.min.4 $p))))) ; exp is monotone
(assert (or (not (< (x0 device0) (x0 witness0))) (< (fn.exp (x0 device0)) (fn.exp (x0 witness0))))) ; exp is monotone
(assert (or (not (< (x0 device0) (x0 witness1))) (< (fn.exp (x0 device0)) (fn.exp (x0 witness1))))) ; exp is monotone
(assert (or (not (< (x0 witness1) (fold.min.4 $p))) (< (fn.exp (x0 witness1)) (fn.exp (fold.min.4 $p))))) ; exp is monotone
(assert (or (not (< (x0 witness1) (x0 witness0))) (< (fn.exp (x0 witness1)) (fn.exp (x0 witness0))))) ; exp is monotone
(assert (or (not (< (x0 witness1) (x0 device0))) (< (fn.exp (x0 witness1)) (fn.exp (x0 device0))))) ; exp is monotone
(check-sat)
(pop 1)

; exp_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; expand: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; expand_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int) Real)
(define-fun t5 () Bool (= (fold.sum $p $n0) (fold.sum.4 $n0 $p)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t5)) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert t5) ; by ring, sum-fubini
(check-sat)
(pop 1)

; expand_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun $n0 () Int)
(declare-fun fold.sum.5 (Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $n1 $p $n0 0))
(declare-fun fold.sum.6 (Int Int Int Int Int) Real)
(define-fun t8 () Real (fold.sum.6 $p $n1 $n0 $p 0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n1 $n0) t6)) ; by sum-partition
(assert (<= 0 $n1))
(assert (<= 0 $n0))
(assert (not (= t8 (fold.sum $n1 $n0)))) ; suppose that the claim fails
(assert (= t8 t6)) ; by ring, sum-fubini
(check-sat)
(pop 1)

; expand_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.5 (Int Int Real) Real)
(define-fun t6 () Real (fold.sum.5 $n0 $p (to_real $p)))
(declare-fun fold.sum.6 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (* (fold.sum $p $n0) (inverse (to_real $p))) t6))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (= (fold.sum $p $n0) (fold.sum.6 $n0 $p))) ; by ring, sum-fubini
(assert (= t6 (* (fold.sum.6 $n0 $p) (inverse (to_real $p))))) ; by ring, sum-scales
(check-sat)
(pop 1)

; expand_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0) (fold.sum.4 $p $n0 $p 0))) ; by sum-partition
(assert (<= 0 $n0))
(assert (not (= (fold.sum.4 $p $n0 $p 0) (fold.sum $n0)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; expand_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; expand_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; gelu: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; gelu_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun fn.erf (Real) Real)
(declare-fun x1 () Real)
(define-fun t5 () Real (fn.erf (* x1 (/ 10000000000000000.0 14142135623730951.0))))
(declare-fun fn.exp (Real) Real)
(define-fun t7 () Real (+ (* (+ 1.0 t5) (/ 1.0 2.0)) (* (* x1 (fn.exp (* (* (* (- 1.0) x1) x1) (/ 1.0 2.0)))) (/ 5000000000000000.0 12533141373155001.0))))
(declare-fun fold.sum.6 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p t7) (* (fold.sum.6 $p) t7)))) ; suppose that the claim fails
(assert (= (+ (* (/ 1.0 2.0) (fold.sum.6 $p)) (+ (* (/ 5000000000000000.0 12533141373155001.0) (* x1 (* (fold.sum.6 $p) (fn.exp (* (* x1 x1) (- (/ 1.0 2.0))))))) (* (/ 1.0 2.0) (* (fold.sum.6 $p) t5)))) (fold.sum $p t7))) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; gelu_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; gelu_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; index_select: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n2 () Int)
(declare-fun $n1 () Int)
(define-fun t5 () Bool (not (fold.all $n2 0 $n1)))
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Int)
(define-fun t8 () Bool (and (not (<= $n2 witness0)) (not (and (<= 0 (x1 witness0)) (not (<= $n1 (x1 witness0)))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n2 0 $n1)) ; given
(assert (<= 0 $n2))
(assert (<= 0 $n1))
(assert t5) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (or (fold.all $n2 0 $n1) t8)) ; by all-attained
(assert (or (not t8) t5)) ; by all-bounds
(check-sat)
(pop 1)

; index_select: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n2 () Int)
(declare-fun $n1 () Int)
(declare-fun fold.all.5 (Int Int Int Int) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t8 () Bool (fold.all.5 (length $n2 $p device0) 0 (offset $n2 $p device0) $n1))
(define-fun t9 () Int (+ (offset $n2 $p device0) (length $n2 $p device0)))
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Int)
(define-fun t12 () Int (+ witness0 (offset $n2 $p device0)))
(define-fun t13 () Bool (not (and (<= 0 (x1 t12)) (not (<= $n1 (x1 t12))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n2 0 $n1)) ; given
(assert (<= 0 $n2))
(assert (<= 0 $n1))
(assert (not t8)) ; suppose that the claim fails
(assert (<= 0 (length $n2 $p device0)))
(assert (or (<= $p device0) (and (<= t9 $n2) (or (not (= device0 0)) (and (= (offset $n2 $p device0) 0) (or (not (<= 1 $n2)) (<= 1 (length $n2 $p device0))))) (or (not (= (+ device0 1) $p)) (= t9 $n2))))) ; by chunk-bounds
(assert (<= 0 (offset $n2 $p device0)))
(assert (<= 0 witness0))
(assert (or t8 (and (not (<= (length $n2 $p device0) witness0)) t13))) ; by all-attained
(assert (or (not (and (not (<= $n2 t12)) t13)) (not (fold.all $n2 0 $n1)))) ; by all-bounds
(check-sat)
(pop 1)

; index_select: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; index_select_grad: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n2 () Int)
(declare-fun $n1 () Int)
(define-fun t5 () Bool (not (fold.all $n2 0 $n1)))
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Int)
(define-fun t8 () Bool (and (not (<= $n2 witness0)) (not (and (<= 0 (x1 witness0)) (not (<= $n1 (x1 witness0)))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n2 0 $n1)) ; given
(assert (<= 0 $n2))
(assert (<= 0 $n1))
(assert t5) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (or (fold.all $n2 0 $n1) t8)) ; by all-attained
(assert (or (not t8) t5)) ; by all-bounds
(check-sat)
(pop 1)

; index_select_grad: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n2 () Int)
(declare-fun $n1 () Int)
(declare-fun fold.all.5 (Int Int Int Int) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t8 () Bool (fold.all.5 (length $n2 $p device0) 0 (offset $n2 $p device0) $n1))
(define-fun t9 () Int (+ (offset $n2 $p device0) (length $n2 $p device0)))
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Int)
(define-fun t12 () Int (+ witness0 (offset $n2 $p device0)))
(define-fun t13 () Bool (not (and (<= 0 (x1 t12)) (not (<= $n1 (x1 t12))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n2 0 $n1)) ; given
(assert (<= 0 $n2))
(assert (<= 0 $n1))
(assert (not t8)) ; suppose that the claim fails
(assert (<= 0 (length $n2 $p device0)))
(assert (or (<= $p device0) (and (<= t9 $n2) (or (not (= device0 0)) (and (= (offset $n2 $p device0) 0) (or (not (<= 1 $n2)) (<= 1 (length $n2 $p device0))))) (or (not (= (+ device0 1) $p)) (= t9 $n2))))) ; by chunk-bounds
(assert (<= 0 (offset $n2 $p device0)))
(assert (<= 0 witness0))
(assert (or t8 (and (not (<= (length $n2 $p device0) witness0)) t13))) ; by all-attained
(assert (or (not (and (not (<= $n2 t12)) t13)) (not (fold.all $n2 0 $n1)))) ; by all-bounds
(check-sat)
(pop 1)

; index_select_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n1 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun fold.sum.7 (Int Int Int) Real)
(define-fun t8 () Bool (= (fold.sum $p $n1 index0) (fold.sum.7 $n1 index0 $p)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n1 0 $n0)) ; given
(assert (<= 0 $n1))
(assert (<= 0 $n0))
(assert (and (not (<= $n0 index0)) (not t8))) ; suppose that the claim fails
(assert (<= 0 index0))
(assert t8) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; index_select_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n1 () Int)
(declare-fun $n0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun index0 () Int)
(declare-fun fold.sum.7 (Int Int Int Int Int) Real)
(define-fun t8 () Real (fold.sum.7 $p $n1 $p index0 0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n1 0 $n0)) ; given
(assert (<= 0 $n1))
(assert (<= 0 $n0))
(assert (= (fold.sum $n1 index0) t8)) ; by sum-partition
(assert (<= 0 index0))
(assert (and (not (<= $n0 index0)) (not (= t8 (fold.sum $n1 index0))))) ; suppose that the claim fails
(check-sat)
(pop 1)

; index_select_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; index_select_reverse: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n2 () Int)
(declare-fun $n1 () Int)
(define-fun t5 () Bool (not (fold.all $n2 0 $n1)))
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Int)
(define-fun t8 () Bool (and (not (<= $n2 witness0)) (not (and (<= 0 (x1 witness0)) (not (<= $n1 (x1 witness0)))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n2 0 $n1)) ; given
(assert (<= 0 $n2))
(assert (<= 0 $n1))
(assert t5) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (or (fold.all $n2 0 $n1) t8)) ; by all-attained
(assert (or (not t8) t5)) ; by all-bounds
(check-sat)
(pop 1)

; index_select_reverse: it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $n2 () Int)
(declare-fun $n1 () Int)
(declare-fun fold.all.5 (Int Int Int Int) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t8 () Bool (fold.all.5 (length $n2 $p device0) 0 (offset $n2 $p device0) $n1))
(define-fun t9 () Int (+ (offset $n2 $p device0) (length $n2 $p device0)))
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Int)
(define-fun t12 () Int (+ witness0 (offset $n2 $p device0)))
(define-fun t13 () Bool (not (and (<= 0 (x1 t12)) (not (<= $n1 (x1 t12))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $n2 0 $n1)) ; given
(assert (<= 0 $n2))
(assert (<= 0 $n1))
(assert (not t8)) ; suppose that the claim fails
(assert (<= 0 (length $n2 $p device0)))
(assert (or (<= $p device0) (and (<= t9 $n2) (or (not (= device0 0)) (and (= (offset $n2 $p device0) 0) (or (not (<= 1 $n2)) (<= 1 (length $n2 $p device0))))) (or (not (= (+ device0 1) $p)) (= t9 $n2))))) ; by chunk-bounds
(assert (<= 0 (offset $n2 $p device0)))
(assert (<= 0 witness0))
(assert (or t8 (and (not (<= (length $n2 $p device0) witness0)) t13))) ; by all-attained
(assert (or (not (and (not (<= $n2 t12)) t13)) (not (fold.all $n2 0 $n1)))) ; by all-bounds
(check-sat)
(pop 1)

; index_select_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; label_smooth: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real Real) Real)
(declare-fun $n2 () Real)
(declare-fun x0 () Real)
(define-fun t6 () Real (* (+ 1.0 (* (- 1.0) $n2)) x0))
(define-fun t7 () Real (* (fold.sum $p t6 $n2) (inverse (to_real $p))))
(declare-fun fold.sum.6 (Int) Real)
(define-fun t9 () Real (+ t6 (* $n2 (* (fold.sum.6 $p) (inverse (to_real $p))))))
(define-fun t10 () Real (+ (* (- 1.0) (* $n2 x0)) (+ x0 (* (fold.sum.6 $p) (* $n2 (inverse (to_real $p)))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t7 t9))) ; suppose that the claim fails
(assert (= (+ (* (fold.sum.6 $p) $n2) (+ (* x0 (to_real $p)) (* (- 1.0) (* $n2 (* x0 (to_real $p)))))) (fold.sum $p t6 $n2))) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t7 t10)) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t10 t9)) ; by ring
(check-sat)
(pop 1)

; label_smooth: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real Real) Real)
(declare-fun $n2 () Real)
(define-fun t4 () Real (fold.sum $p (+ 1.0 (* (- 1.0) $n2)) $n2))
(declare-fun fold.sum.4 (Int) Real)
(declare-fun fold.sum.5 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t4 (+ (* (+ 1.0 (* (- 1.0) $n2)) (fold.sum.4 $p)) (* $n2 (fold.sum.5 $p)))))) ; suppose that the claim fails
(assert (= (+ (* (- 1.0) (* $n2 (fold.sum.4 $p))) (+ (* (fold.sum.5 $p) $n2) (fold.sum.4 $p))) t4)) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; label_smooth: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; label_smooth_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fold.max.3 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t6 () Real (* (/ 9.0 10.0) (x0 witness0)))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p) (* (/ 9.0 10.0) (fold.max.3 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t6 (fold.max $p)))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.3 $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (* (/ 9.0 10.0) (x0 device0)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= t6 (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (* (/ 9.0 10.0) (x0 witness1)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.3 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.3 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.3 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; label_smooth_grad: output 0 has the right entries
(push 1)
(declare-fun $n0 () Real)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Real) Real)
(define-fun t4 () Real (fold.min $p (+ 1.0 (* (- 1.0) $n0))))
(declare-fun fold.max (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t8 () Real (* (+ 1.0 (* (- 1.0) $n0)) (x0 witness0)))
(declare-fun witness1 () Int)
(assert (not (<= 0.0 (+ 1.0 (* (- 1.0) $n0))))) ; given
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t4 (* (+ 1.0 (* (- 1.0) $n0)) (fold.max $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t4 t8))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= t4 (* (+ 1.0 (* (- 1.0) $n0)) (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= t4 t8))) ; by min-bounds
(assert (or (<= $p witness1) (<= t4 (* (+ 1.0 (* (- 1.0) $n0)) (x0 witness1))))) ; by min-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max $p)))) ; by max-bounds
(check-sat)
(pop 1)

; label_smooth_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.min.3 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t6 () Real (* (/ 9.0 10.0) (x0 witness0)))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) (* (/ 9.0 10.0) (fold.min.3 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) t6))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.3 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (* (/ 9.0 10.0) (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) t6))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (* (/ 9.0 10.0) (x0 witness1))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.3 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.3 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.3 $p) (x0 witness1)))) ; by min-bounds
(check-sat)
(pop 1)

; label_smooth_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun $n2 () Real)
(define-fun t4 () Real (fold.sum $p (+ 1.0 (* (- 1.0) $n2))))
(declare-fun fold.sum.4 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t4 (* (+ 1.0 (* (- 1.0) $n2)) (fold.sum.4 $p))))) ; suppose that the claim fails
(assert (= t4 (+ (* (- 1.0) (* $n2 (fold.sum.4 $p))) (fold.sum.4 $p)))) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; label_smooth_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; label_smooth_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real Real) Real)
(declare-fun $n2 () Real)
(declare-fun x0 () Real)
(define-fun t6 () Real (* (+ 1.0 (* (- 1.0) $n2)) x0))
(define-fun t7 () Real (* (fold.sum $p t6 $n2) (inverse (to_real $p))))
(declare-fun fold.sum.6 (Int) Real)
(define-fun t9 () Real (+ t6 (* $n2 (* (fold.sum.6 $p) (inverse (to_real $p))))))
(define-fun t10 () Real (+ (* (- 1.0) (* $n2 x0)) (+ x0 (* (fold.sum.6 $p) (* $n2 (inverse (to_real $p)))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t7 t9))) ; suppose that the claim fails
(assert (= (+ (* (fold.sum.6 $p) $n2) (+ (* x0 (to_real $p)) (* (- 1.0) (* $n2 (* x0 (to_real $p)))))) (fold.sum $p t6 $n2))) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t7 t10)) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t10 t9)) ; by ring
(check-sat)
(pop 1)

; label_smooth_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real Real) Real)
(declare-fun $n2 () Real)
(define-fun t4 () Real (fold.sum $p (+ 1.0 (* (- 1.0) $n2)) $n2))
(declare-fun fold.sum.4 (Int) Real)
(declare-fun fold.sum.5 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t4 (+ (* (+ 1.0 (* (- 1.0) $n2)) (fold.sum.4 $p)) (* $n2 (fold.sum.5 $p)))))) ; suppose that the claim fails
(assert (= (+ (* (- 1.0) (* $n2 (fold.sum.4 $p))) (+ (* (fold.sum.5 $p) $n2) (fold.sum.4 $p))) t4)) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; label_smooth_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; layer_norm: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun fold.sum.6 (Int) Real)
(define-fun t7 () Real (* (fold.sum.6 $n0) (inverse (to_real $n0))))
(declare-fun $n1 () Real)
(define-fun t9 () Real (+ (* (fold.sum $n0 (* (- 1.0) t7)) (inverse (to_real $n0))) $n1))
(declare-fun fn.sqrt (Real) Real)
(declare-fun fold.max (Int Real Int) Real)
(declare-fun x0 (Int) Real)
(define-fun t13 () Real (* (+ (x0 index0) (* (- 1.0) t7)) (inverse (fn.sqrt t9))))
(declare-fun fold.max.11 (Int Int) Real)
(define-fun t15 () Real (+ t13 (fold.max.11 $p index0)))
(define-fun t16 () Real (+ (* (fold.sum $n0 (* t7 (- 1.0))) (inverse (to_real $n0))) $n1))
(define-fun t17 () Real (* (+ (x0 index0) (* t7 (- 1.0))) (inverse (fn.sqrt t16))))
(declare-fun witness0 () Int)
(declare-fun x1 (Int Int) Real)
(define-fun t20 () Real (+ t13 (x1 witness0 index0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t23 () Real (+ t17 (x1 witness2 index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= $n0 0)) (or (<= $n0 0) (not (= $n0 0))) (<= 0.0 t9) (not (= (fn.sqrt t9) 0.0)) (not (= (fold.max $p t13 index0) t15)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= (fold.max $p t17 index0) (fold.max $p t13 index0))) ; by ring
(assert (= t15 (+ (* (- 1.0) (* (inverse (to_real $n0)) (* (fold.sum.6 $n0) (inverse (fn.sqrt t16))))) (+ (* (inverse (fn.sqrt t16)) (x0 index0)) (fold.max.11 $p index0))))) ; by ring
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t20 (fold.max $p t13 index0)))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x1 witness1 index0) (fold.max.11 $p index0)))) ; by max-attained
(assert (<= 0 witness2))
(assert (and (not (<= $p witness2)) (= (fold.max $p t17 index0) t23))) ; by max-attained
(assert (or (<= $p device0) (<= (+ t13 (x1 device0 index0)) (fold.max $p t13 index0)))) ; by max-bounds
(assert (or (<= $p witness0) (<= t20 (fold.max $p t13 index0)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ t13 (x1 witness1 index0)) (fold.max $p t13 index0)))) ; by max-bounds
(assert (or (<= $p witness2) (<= (+ t13 (x1 witness2 index0)) (fold.max $p t13 index0)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x1 device0 index0) (fold.max.11 $p index0)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x1 witness0 index0) (fold.max.11 $p index0)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x1 witness1 index0) (fold.max.11 $p index0)))) ; by max-bounds
(assert (or (<= $p witness2) (<= (x1 witness2 index0) (fold.max.11 $p index0)))) ; by max-bounds
(assert (or (<= $p device0) (<= (+ t17 (x1 device0 index0)) (fold.max $p t17 index0)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (+ t17 (x1 witness0 index0)) (fold.max $p t17 index0)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ t17 (x1 witness1 index0)) (fold.max $p t17 index0)))) ; by max-bounds
(assert (or (<= $p witness2) (<= t23 (fold.max $p t17 index0)))) ; by max-bounds
(assert (or (not (and (<= 0.0 t9) (<= 0.0 t16) (< t9 t16))) (< (fn.sqrt t9) (fn.sqrt t16)))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 t16) (<= 0.0 t9) (< t16 t9))) (< (fn.sqrt t16) (fn.sqrt t9)))) ; sqrt is monotone
(check-sat)
(pop 1)

; layer_norm: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun fold.sum.6 (Int) Real)
(define-fun t7 () Real (* (fold.sum.6 $n0) (inverse (to_real $n0))))
(declare-fun $n1 () Real)
(define-fun t9 () Real (+ (* (fold.sum $n0 (* (- 1.0) t7)) (inverse (to_real $n0))) $n1))
(declare-fun fn.sqrt (Real) Real)
(declare-fun fold.min (Int Real Int) Real)
(declare-fun x0 (Int) Real)
(define-fun t13 () Real (* (+ (x0 index0) (* (- 1.0) t7)) (inverse (fn.sqrt t9))))
(declare-fun fold.min.11 (Int Int) Real)
(define-fun t15 () Real (+ t13 (fold.min.11 $p index0)))
(define-fun t16 () Real (+ (* (fold.sum $n0 (* t7 (- 1.0))) (inverse (to_real $n0))) $n1))
(define-fun t17 () Real (* (+ (x0 index0) (* t7 (- 1.0))) (inverse (fn.sqrt t16))))
(declare-fun witness0 () Int)
(declare-fun x1 (Int Int) Real)
(define-fun t20 () Real (+ t13 (x1 witness0 index0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t23 () Real (+ t17 (x1 witness2 index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= $n0 0)) (or (<= $n0 0) (not (= $n0 0))) (<= 0.0 t9) (not (= (fn.sqrt t9) 0.0)) (not (= (fold.min $p t13 index0) t15)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= (fold.min $p t13 index0) (fold.min $p t17 index0))) ; by ring
(assert (= (+ (* (- 1.0) (* (inverse (to_real $n0)) (* (fold.sum.6 $n0) (inverse (fn.sqrt t16))))) (+ (* (inverse (fn.sqrt t16)) (x0 index0)) (fold.min.11 $p index0))) t15)) ; by ring
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p t13 index0) t20))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x1 witness1 index0) (fold.min.11 $p index0)))) ; by min-attained
(assert (<= 0 witness2))
(assert (and (not (<= $p witness2)) (= t23 (fold.min $p t17 index0)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p t13 index0) (+ t13 (x1 device0 index0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p t13 index0) t20))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p t13 index0) (+ t13 (x1 witness1 index0))))) ; by min-bounds
(assert (or (<= $p witness2) (<= (fold.min $p t13 index0) (+ t13 (x1 witness2 index0))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.11 $p index0) (x1 device0 index0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.11 $p index0) (x1 witness0 index0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.11 $p index0) (x1 witness1 index0)))) ; by min-bounds
(assert (or (<= $p witness2) (<= (fold.min.11 $p index0) (x1 witness2 index0)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min $p t17 index0) (+ t17 (x1 device0 index0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p t17 index0) (+ t17 (x1 witness0 index0))))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p t17 index0) (+ t17 (x1 witness1 index0))))) ; by min-bounds
(assert (or (<= $p witness2) (<= (fold.min $p t17 index0) t23))) ; by min-bounds
(assert (or (not (and (<= 0.0 t9) (<= 0.0 t16) (< t9 t16))) (< (fn.sqrt t9) (fn.sqrt t16)))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 t16) (<= 0.0 t9) (< t16 t9))) (< (fn.sqrt t16) (fn.sqrt t9)))) ; sqrt is monotone
(check-sat)
(pop 1)

; layer_norm: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun fold.sum.6 (Int) Real)
(define-fun t7 () Real (* (fold.sum.6 $n0) (inverse (to_real $n0))))
(declare-fun $n1 () Real)
(define-fun t9 () Real (+ (* (fold.sum $n0 (* (- 1.0) t7)) (inverse (to_real $n0))) $n1))
(declare-fun fn.sqrt (Real) Real)
(declare-fun fold.sum.9 (Int Real Int) Real)
(declare-fun x0 (Int) Real)
(define-fun t13 () Real (* (+ (x0 index0) (* (- 1.0) t7)) (inverse (fn.sqrt t9))))
(define-fun t14 () Real (fold.sum.9 $p t13 index0))
(define-fun t15 () Real (* t14 (inverse (to_real $p))))
(declare-fun fold.sum.11 (Int Int) Real)
(define-fun t17 () Real (+ t13 (* (fold.sum.11 $p index0) (inverse (to_real $p)))))
(define-fun t18 () Real (inverse (fn.sqrt (+ (* (fold.sum $n0 (* t7 (- 1.0))) (inverse (to_real $n0))) $n1))))
(define-fun t19 () Real (+ (* (- 1.0) (* (inverse (to_real $n0)) (* (fold.sum.6 $n0) t18))) (+ (* t18 (x0 index0)) (* (inverse (to_real $p)) (fold.sum.11 $p index0)))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= $n0 0)) (or (<= $n0 0) (not (= $n0 0))) (<= 0.0 t9) (not (= (fn.sqrt t9) 0.0)) (not (= t15 t17)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= t14 (+ (* (- 1.0) (* (* (inverse (to_real $n0)) (fold.sum.6 $n0)) (* t18 (to_real $p)))) (+ (fold.sum.11 $p index0) (* t18 (* (to_real $p) (x0 index0))))))) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t19 t15)) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t19 t17)) ; by ring
(check-sat)
(pop 1)

; layer_norm: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun fold.sum.6 (Int) Real)
(define-fun t7 () Real (* (fold.sum.6 $n0) (inverse (to_real $n0))))
(declare-fun $n1 () Real)
(define-fun t9 () Real (+ (* (fold.sum $n0 (* (- 1.0) t7)) (inverse (to_real $n0))) $n1))
(declare-fun fn.sqrt (Real) Real)
(declare-fun fold.sum.9 (Int Real Int) Real)
(declare-fun x0 (Int) Real)
(define-fun t13 () Real (* (+ (x0 index0) (* (- 1.0) t7)) (inverse (fn.sqrt t9))))
(define-fun t14 () Real (fold.sum.9 $p t13 index0))
(declare-fun fold.sum.11 (Int Int) Real)
(define-fun t16 () Real (inverse (fn.sqrt (+ (* (fold.sum $n0 (* t7 (- 1.0))) (inverse (to_real $n0))) $n1))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= $n0 0)) (or (<= $n0 0) (not (= $n0 0))) (<= 0.0 t9) (not (= (fn.sqrt t9) 0.0)) (not (= t14 (* t13 (fold.sum.11 $p index0)))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= t14 (+ (* (- 1.0) (* (* (inverse (to_real $n0)) (fold.sum.6 $n0)) (* t16 (fold.sum.11 $p index0)))) (* t16 (* (fold.sum.11 $p index0) (x0 index0)))))) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; layer_norm: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; layer_norm_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(define-fun t4 () Bool (or (<= $n0 0) (not (= $n0 0))))
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun fold.sum.6 (Int) Real)
(declare-fun times (Real Real) Real)
(define-fun t9 () Real (times (fold.sum.6 $n0) (inverse (to_real $n0))))
(declare-fun $n1 () Real)
(define-fun t11 () Real (+ (times (fold.sum $n0 (* (- 1.0) t9)) (inverse (to_real $n0))) $n1))
(declare-fun fn.sqrt (Real) Real)
(define-fun t13 () Bool (not (= (fn.sqrt t11) 0.0)))
(define-fun t14 () Bool (or (<= $n0 0) (and (not (= $n0 0)) t4 (<= 0.0 t11) t13)))
(declare-fun fold.sum.10 (Int Int Real Int Real Real Real) Real)
(declare-fun x0 (Int) Real)
(define-fun t17 () Real (times (+ (x0 index0) (* (- 1.0) t9)) (inverse (fn.sqrt t11))))
(define-fun t18 () Real (fold.sum.10 $p index0 t17 $n0 (* (- 1.0) t9) (fn.sqrt t11) (to_real $n0)))
(declare-fun fold.sum.12 (Int Int) Real)
(declare-fun fold.sum.13 (Int Int Real Real) Real)
(define-fun t21 () Real (fold.sum.13 $n0 $p (* (- 1.0) t9) (fn.sqrt t11)))
(define-fun t22 () Real (times t21 (inverse (to_real $n0))))
(declare-fun fold.sum.14 (Int Int Real Real Real) Real)
(define-fun t24 () Real (fold.sum.14 $n0 $p (* (- 1.0) t9) (fn.sqrt t11) t22))
(define-fun t25 () Real (+ (times (+ (fold.sum.12 $p index0) (* (- 1.0) (times t22 t17))) (inverse (fn.sqrt t11))) (* (- 1.0) (times t24 (inverse (to_real $n0))))))
(declare-fun fold.sum.15 (Int Int) Real)
(define-fun t27 () Real (times (inverse (to_real $n0)) (inverse (to_real $n0))))
(define-fun t28 () Real (inverse (fn.sqrt (+ (times (fold.sum $n0 (* t9 (- 1.0))) (inverse (to_real $n0))) $n1))))
(define-fun t29 () Real (times (fold.sum.6 $n0) t28))
(define-fun t30 () Real (times t29 (times t28 t28)))
(declare-fun fold.sum.16 (Int Int) Real)
(define-fun t32 () Real (times (times (fold.sum.16 $n0 $p) (fold.sum.6 $n0)) t27))
(define-fun t33 () Real (times (fold.sum.6 $n0) (fold.sum.6 $n0)))
(define-fun t34 () Real (times (times t28 t28) t28))
(define-fun t35 () Real (times (inverse (to_real $n0)) (to_real $n0)))
(define-fun t36 () Real (times (inverse (to_real $n0)) (fold.sum.16 $n0 $p)))
(define-fun t37 () Real (times (fold.sum.16 $n0 $p) t28))
(define-fun t38 () Real (times (fold.sum.15 $n0 $p) (inverse (to_real $n0))))
(define-fun t39 () Real (+ (+ (+ (* 2.0 (times (times (fold.sum.15 $n0 $p) t27) t30)) (times t32 (times (times t28 (x0 index0)) (times t28 t28)))) (+ (times (times (times (fold.sum.16 $n0 $p) t33) t34) (times (times (inverse (to_real $n0)) t35) t27)) (* (- 2.0) (times (times t34 t33) (times t27 t36))))) (+ (+ (* (- 1.0) (times (inverse (to_real $n0)) t37)) (* (- 1.0) (times (times (times t28 (x0 index0)) t28) (times (times (inverse (to_real $n0)) t28) (fold.sum.15 $n0 $p))))) (+ (* (- 1.0) (times (times t27 t38) (times t34 (times (fold.sum.6 $n0) (to_real $n0))))) (times t28 (fold.sum.12 $p index0))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= $n0 0)) t4 (<= 0.0 t11) t13 t14 (or (<= $n0 0) (and (not (= $n0 0)) t4 (<= 0.0 t11) t13 t14)) (not (= t18 t25)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= t18 t39)) ; by ring, sum-constant, sum-distributes, sum-fubini, sum-scales
(assert (= (+ (times (fold.sum.15 $n0 $p) t28) (* (- 1.0) (times t29 t36))) t21)) ; by ring, sum-distributes, sum-scales
(assert (= (+ (+ t37 (times t30 t32)) (+ (times (times t38 t35) t30) (+ (* (- 1.0) (times t34 (times (fold.sum.15 $n0 $p) (times (inverse (to_real $n0)) (fold.sum.6 $n0))))) (* (- 1.0) (times (times t34 t33) (times (times (times (fold.sum.16 $n0 $p) (to_real $n0)) (inverse (to_real $n0))) t27)))))) t24)) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t39 t25)) ; by ring, sum-constant, sum-distributes, sum-scales
(check-sat)
(pop 1)

; layer_norm_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.all (Int Bool Bool Int Real Real) Bool)
(declare-fun $n0 () Int)
(declare-fun $n2 () Real)
(declare-fun fold.sum (Int Int Int Int Real Real) Real)
(define-fun t8 () Real (fold.sum $p $n0 index0 $n1 (to_real $n1) $n2))
(declare-fun fold.sum.8 (Int Int Int Int Real Real) Real)
(define-fun t10 () Real (fold.sum.8 $n0 $p index0 $n1 (to_real $n1) $n2))
(declare-fun fold.sum.9 (Int Int Int Real Real Int) Real)
(declare-fun fold.sum.10 (Int Int Real Real Int Int) Real)
(declare-fun inverse (Real) Real)
(define-fun t14 () Real (+ (fold.sum.9 $n0 index0 $n1 (to_real $n1) $n2 $p) (* (- 1.0) (* (fold.sum.10 $n0 $n1 (to_real $n1) $n2 $p index0) (inverse (to_real $n1))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (fold.all $n0 (not (= $n1 0)) (or (<= $n1 0) (not (= $n1 0))) $n1 (to_real $n1) $n2) (not (= t8 t10)))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (= t14 t8)) ; by ring, sum-distributes, sum-fubini, sum-scales
(assert (= t14 t10)) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; layer_norm_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int Int Int Real Real) Real)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun $n1 () Int)
(declare-fun $n2 () Real)
(define-fun t7 () Real (fold.sum $p $n0 $p 0 index0 $n1 (to_real $n1) $n2))
(declare-fun fold.sum.7 (Int Int Int Real Real) Real)
(define-fun t9 () Bool (= t7 (fold.sum.7 $n0 index0 $n1 (to_real $n1) $n2)))
(declare-fun fold.sum.8 (Int Int Int Int Int Real Real Int) Real)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.10 (Int Int Int Int Int Int Real Real) Real)
(declare-fun fold.all (Int Bool Bool Int Real Real) Bool)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t9) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (<= 0 $n1))
(assert (= (+ (* (- 1.0) (* (fold.sum.8 $p $n0 $p $n1 0 (to_real $n1) $n2 index0) (inverse (to_real $n1)))) (fold.sum.10 $p $n0 $p 0 index0 $n1 (to_real $n1) $n2)) t7)) ; by ring, sum-distributes, sum-scales
(assert (and (not (<= $n1 index0)) (fold.all $n0 (not (= $n1 0)) (or (<= $n1 0) (not (= $n1 0))) $n1 (to_real $n1) $n2) (not t9))) ; suppose that the claim fails
(check-sat)
(pop 1)

; layer_norm_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun fold.sum.6 (Int) Real)
(define-fun t7 () Real (* (fold.sum.6 $n0) (inverse (to_real $n0))))
(declare-fun $n1 () Real)
(define-fun t9 () Real (+ (* (fold.sum $n0 (* (- 1.0) t7)) (inverse (to_real $n0))) $n1))
(declare-fun fn.sqrt (Real) Real)
(declare-fun fold.sum.9 (Int Int Real) Real)
(declare-fun x0 (Int) Real)
(define-fun t13 () Real (* (+ (x0 index0) (* (- 1.0) t7)) (inverse (fn.sqrt t9))))
(define-fun t14 () Real (fold.sum.9 $p index0 t13))
(declare-fun fold.sum.11 (Int Int) Real)
(define-fun t16 () Real (inverse (fn.sqrt (+ (* (fold.sum $n0 (* t7 (- 1.0))) (inverse (to_real $n0))) $n1))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= $n0 0)) (or (<= $n0 0) (not (= $n0 0))) (<= 0.0 t9) (not (= (fn.sqrt t9) 0.0)) (not (= t14 (* (fold.sum.11 $p index0) t13))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= (+ (* (fold.sum.11 $p index0) (* t16 (x0 index0))) (* (- 1.0) (* (* (inverse (to_real $n0)) (fold.sum.11 $p index0)) (* (fold.sum.6 $n0) t16)))) t14)) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; layer_norm_grad: output 1 is defined on each device
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.all (Int Bool Bool Int Real Real) Bool)
(declare-fun $n0 () Int)
(define-fun t6 () Bool (or (<= $n1 0) (not (= $n1 0))))
(declare-fun $n2 () Real)
(define-fun t8 () Bool (fold.all $n0 (not (= $n1 0)) t6 $n1 (to_real $n1) $n2))
(declare-fun fold.all.7 (Int Bool Bool Int Int Real Real) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t12 () Bool (fold.all.7 (length $n0 $p device0) (not (= $n1 0)) t6 $n1 (offset $n0 $p device0) (to_real $n1) $n2))
(define-fun t13 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(declare-fun witness0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Int Real) Real)
(define-fun t17 () Int (+ witness0 (offset $n0 $p device0)))
(declare-fun fold.sum.13 (Int Int) Real)
(define-fun t19 () Real (+ (* (fold.sum $n1 t17 (* (- 1.0) (* (fold.sum.13 $n1 t17) (inverse (to_real $n1))))) (inverse (to_real $n1))) $n2))
(declare-fun fn.sqrt (Real) Real)
(define-fun t21 () Bool (not (and (not (= $n1 0)) t6 (<= 0.0 t19) (not (= (fn.sqrt t19) 0.0)))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) t8 (not t12))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (<= 0 (length $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t13 $n0) (or (not (= device0 0)) (and (= (offset $n0 $p device0) 0) (or (not (<= 1 $n0)) (<= 1 (length $n0 $p device0))))) (or (not (= (+ device0 1) $p)) (= $n0 t13))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p device0)))
(assert (<= 0 witness0))
(assert (or t12 (and (not (<= (length $n0 $p device0) witness0)) t21))) ; by all-attained
(assert (or (not (and (not (<= $n0 t17)) t21)) (not t8))) ; by all-bounds
(check-sat)
(pop 1)

; layer_norm_grad: output 2 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.6 (Int Int Int) Real)
(define-fun t7 () Bool (= (fold.sum $p $n0 index0) (fold.sum.6 $n0 $p index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (not t7))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert t7) ; by ring, sum-fubini
(check-sat)
(pop 1)

; layer_norm_grad: output 2 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum.5 (Int Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $p $n0 $p 0 index0))
(declare-fun $n1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0 index0) t6)) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (and (not (<= $n1 index0)) (not (= t6 (fold.sum $n0 index0))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(check-sat)
(pop 1)

; layer_norm_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; layer_norm_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun fold.sum.6 (Int) Real)
(define-fun t7 () Real (* (fold.sum.6 $n0) (inverse (to_real $n0))))
(declare-fun $n1 () Real)
(define-fun t9 () Real (+ (* (fold.sum $n0 (* (- 1.0) t7)) (inverse (to_real $n0))) $n1))
(declare-fun fn.sqrt (Real) Real)
(declare-fun fold.max (Int Real Int) Real)
(declare-fun x0 (Int) Real)
(define-fun t13 () Real (* (+ (x0 index0) (* (- 1.0) t7)) (inverse (fn.sqrt t9))))
(declare-fun fold.max.11 (Int Int) Real)
(define-fun t15 () Real (+ t13 (fold.max.11 $p index0)))
(define-fun t16 () Real (+ (* (fold.sum $n0 (* t7 (- 1.0))) (inverse (to_real $n0))) $n1))
(define-fun t17 () Real (* (+ (x0 index0) (* t7 (- 1.0))) (inverse (fn.sqrt t16))))
(declare-fun witness0 () Int)
(declare-fun x1 (Int Int) Real)
(define-fun t20 () Real (+ t13 (x1 witness0 index0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t23 () Real (+ t17 (x1 witness2 index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= $n0 0)) (or (<= $n0 0) (not (= $n0 0))) (<= 0.0 t9) (not (= (fn.sqrt t9) 0.0)) (not (= (fold.max $p t13 index0) t15)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= (fold.max $p t17 index0) (fold.max $p t13 index0))) ; by ring
(assert (= t15 (+ (* (- 1.0) (* (inverse (to_real $n0)) (* (fold.sum.6 $n0) (inverse (fn.sqrt t16))))) (+ (* (inverse (fn.sqrt t16)) (x0 index0)) (fold.max.11 $p index0))))) ; by ring
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t20 (fold.max $p t13 index0)))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x1 witness1 index0) (fold.max.11 $p index0)))) ; by max-attained
(assert (<= 0 witness2))
(assert (and (not (<= $p witness2)) (= (fold.max $p t17 index0) t23))) ; by max-attained
(assert (or (<= $p device0) (<= (+ t13 (x1 device0 index0)) (fold.max $p t13 index0)))) ; by max-bounds
(assert (or (<= $p witness0) (<= t20 (fold.max $p t13 index0)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ t13 (x1 witness1 index0)) (fold.max $p t13 index0)))) ; by max-bounds
(assert (or (<= $p witness2) (<= (+ t13 (x1 witness2 index0)) (fold.max $p t13 index0)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x1 device0 index0) (fold.max.11 $p index0)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x1 witness0 index0) (fold.max.11 $p index0)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x1 witness1 index0) (fold.max.11 $p index0)))) ; by max-bounds
(assert (or (<= $p witness2) (<= (x1 witness2 index0) (fold.max.11 $p index0)))) ; by max-bounds
(assert (or (<= $p device0) (<= (+ t17 (x1 device0 index0)) (fold.max $p t17 index0)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (+ t17 (x1 witness0 index0)) (fold.max $p t17 index0)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ t17 (x1 witness1 index0)) (fold.max $p t17 index0)))) ; by max-bounds
(assert (or (<= $p witness2) (<= t23 (fold.max $p t17 index0)))) ; by max-bounds
(assert (or (not (and (<= 0.0 t9) (<= 0.0 t16) (< t9 t16))) (< (fn.sqrt t9) (fn.sqrt t16)))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 t16) (<= 0.0 t9) (< t16 t9))) (< (fn.sqrt t16) (fn.sqrt t9)))) ; sqrt is monotone
(check-sat)
(pop 1)

; layer_norm_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun fold.sum.6 (Int) Real)
(define-fun t7 () Real (* (fold.sum.6 $n0) (inverse (to_real $n0))))
(declare-fun $n1 () Real)
(define-fun t9 () Real (+ (* (fold.sum $n0 (* (- 1.0) t7)) (inverse (to_real $n0))) $n1))
(declare-fun fn.sqrt (Real) Real)
(declare-fun fold.min (Int Real Int) Real)
(declare-fun x0 (Int) Real)
(define-fun t13 () Real (* (+ (x0 index0) (* (- 1.0) t7)) (inverse (fn.sqrt t9))))
(declare-fun fold.min.11 (Int Int) Real)
(define-fun t15 () Real (+ t13 (fold.min.11 $p index0)))
(define-fun t16 () Real (+ (* (fold.sum $n0 (* t7 (- 1.0))) (inverse (to_real $n0))) $n1))
(define-fun t17 () Real (* (+ (x0 index0) (* t7 (- 1.0))) (inverse (fn.sqrt t16))))
(declare-fun witness0 () Int)
(declare-fun x1 (Int Int) Real)
(define-fun t20 () Real (+ t13 (x1 witness0 index0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t23 () Real (+ t17 (x1 witness2 index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= $n0 0)) (or (<= $n0 0) (not (= $n0 0))) (<= 0.0 t9) (not (= (fn.sqrt t9) 0.0)) (not (= (fold.min $p t13 index0) t15)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= (fold.min $p t13 index0) (fold.min $p t17 index0))) ; by ring
(assert (= (+ (* (- 1.0) (* (inverse (to_real $n0)) (* (fold.sum.6 $n0) (inverse (fn.sqrt t16))))) (+ (* (inverse (fn.sqrt t16)) (x0 index0)) (fold.min.11 $p index0))) t15)) ; by ring
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p t13 index0) t20))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x1 witness1 index0) (fold.min.11 $p index0)))) ; by min-attained
(assert (<= 0 witness2))
(assert (and (not (<= $p witness2)) (= t23 (fold.min $p t17 index0)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p t13 index0) (+ t13 (x1 device0 index0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p t13 index0) t20))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p t13 index0) (+ t13 (x1 witness1 index0))))) ; by min-bounds
(assert (or (<= $p witness2) (<= (fold.min $p t13 index0) (+ t13 (x1 witness2 index0))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.11 $p index0) (x1 device0 index0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.11 $p index0) (x1 witness0 index0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.11 $p index0) (x1 witness1 index0)))) ; by min-bounds
(assert (or (<= $p witness2) (<= (fold.min.11 $p index0) (x1 witness2 index0)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min $p t17 index0) (+ t17 (x1 device0 index0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p t17 index0) (+ t17 (x1 witness0 index0))))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p t17 index0) (+ t17 (x1 witness1 index0))))) ; by min-bounds
(assert (or (<= $p witness2) (<= (fold.min $p t17 index0) t23))) ; by min-bounds
(assert (or (not (and (<= 0.0 t9) (<= 0.0 t16) (< t9 t16))) (< (fn.sqrt t9) (fn.sqrt t16)))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 t16) (<= 0.0 t9) (< t16 t9))) (< (fn.sqrt t16) (fn.sqrt t9)))) ; sqrt is monotone
(check-sat)
(pop 1)

; layer_norm_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun fold.sum.6 (Int) Real)
(define-fun t7 () Real (* (fold.sum.6 $n0) (inverse (to_real $n0))))
(declare-fun $n1 () Real)
(define-fun t9 () Real (+ (* (fold.sum $n0 (* (- 1.0) t7)) (inverse (to_real $n0))) $n1))
(declare-fun fn.sqrt (Real) Real)
(declare-fun fold.sum.9 (Int Real Int) Real)
(declare-fun x0 (Int) Real)
(define-fun t13 () Real (* (+ (x0 index0) (* (- 1.0) t7)) (inverse (fn.sqrt t9))))
(define-fun t14 () Real (fold.sum.9 $p t13 index0))
(define-fun t15 () Real (* t14 (inverse (to_real $p))))
(declare-fun fold.sum.11 (Int Int) Real)
(define-fun t17 () Real (+ t13 (* (fold.sum.11 $p index0) (inverse (to_real $p)))))
(define-fun t18 () Real (inverse (fn.sqrt (+ (* (fold.sum $n0 (* t7 (- 1.0))) (inverse (to_real $n0))) $n1))))
(define-fun t19 () Real (+ (* (- 1.0) (* (inverse (to_real $n0)) (* (fold.sum.6 $n0) t18))) (+ (* t18 (x0 index0)) (* (inverse (to_real $p)) (fold.sum.11 $p index0)))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= $n0 0)) (or (<= $n0 0) (not (= $n0 0))) (<= 0.0 t9) (not (= (fn.sqrt t9) 0.0)) (not (= t15 t17)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= t14 (+ (* (- 1.0) (* (* (inverse (to_real $n0)) (fold.sum.6 $n0)) (* t18 (to_real $p)))) (+ (fold.sum.11 $p index0) (* t18 (* (to_real $p) (x0 index0))))))) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t19 t15)) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t19 t17)) ; by ring
(check-sat)
(pop 1)

; layer_norm_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun fold.sum.6 (Int) Real)
(define-fun t7 () Real (* (fold.sum.6 $n0) (inverse (to_real $n0))))
(declare-fun $n1 () Real)
(define-fun t9 () Real (+ (* (fold.sum $n0 (* (- 1.0) t7)) (inverse (to_real $n0))) $n1))
(declare-fun fn.sqrt (Real) Real)
(declare-fun fold.sum.9 (Int Real Int) Real)
(declare-fun x0 (Int) Real)
(define-fun t13 () Real (* (+ (x0 index0) (* (- 1.0) t7)) (inverse (fn.sqrt t9))))
(define-fun t14 () Real (fold.sum.9 $p t13 index0))
(declare-fun fold.sum.11 (Int Int) Real)
(define-fun t16 () Real (inverse (fn.sqrt (+ (* (fold.sum $n0 (* t7 (- 1.0))) (inverse (to_real $n0))) $n1))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= $n0 0)) (or (<= $n0 0) (not (= $n0 0))) (<= 0.0 t9) (not (= (fn.sqrt t9) 0.0)) (not (= t14 (* t13 (fold.sum.11 $p index0)))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= t14 (+ (* (- 1.0) (* (* (inverse (to_real $n0)) (fold.sum.6 $n0)) (* t16 (fold.sum.11 $p index0)))) (* t16 (* (fold.sum.11 $p index0) (x0 index0)))))) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; layer_norm_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; linear: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun $n2 () Int)
(declare-fun index1 () Int)
(declare-fun fold.max (Int Real Int) Real)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n1 () Int)
(define-fun t9 () Real (fold.sum $n1 index0 index1))
(declare-fun fold.max.9 (Int Int) Real)
(declare-fun witness0 () Int)
(declare-fun x2 (Int Int) Real)
(define-fun t13 () Real (+ t9 (x2 witness0 index1)))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (<= $n2 index1)) (not (= (fold.max $p t9 index1) (+ t9 (fold.max.9 $p index1)))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (<= 0 $n2))
(assert (<= 0 index1))
(assert (<= 0 $n1))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p t9 index1) t13))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x2 witness1 index1) (fold.max.9 $p index1)))) ; by max-attained
(assert (or (<= $p device0) (<= (+ t9 (x2 device0 index1)) (fold.max $p t9 index1)))) ; by max-bounds
(assert (or (<= $p witness0) (<= t13 (fold.max $p t9 index1)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ t9 (x2 witness1 index1)) (fold.max $p t9 index1)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x2 device0 index1) (fold.max.9 $p index1)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x2 witness0 index1) (fold.max.9 $p index1)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x2 witness1 index1) (fold.max.9 $p index1)))) ; by max-bounds
(check-sat)
(pop 1)

; linear: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.max (Int Real Int) Real)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(define-fun t7 () Real (fold.max $p (fold.sum $n0 index0) index0))
(declare-fun fold.max.7 (Int Int) Real)
(define-fun t9 () Real (+ (fold.sum $n0 index0) (fold.max.7 $p index0)))
(declare-fun fold.sum.8 (Int Int) Real)
(define-fun t11 () Real (fold.max $p (fold.sum.8 $n0 index0) index0))
(declare-fun witness0 () Int)
(declare-fun x2 (Int Int) Real)
(define-fun t14 () Real (+ (fold.sum $n0 index0) (x2 witness0 index0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t17 () Real (+ (fold.sum.8 $n0 index0) (x2 witness2 index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (not (= t7 t9)))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (= t7 t11)) ; by ring
(assert (= (+ (fold.sum.8 $n0 index0) (fold.max.7 $p index0)) t9)) ; by ring
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t14 t7))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x2 witness1 index0) (fold.max.7 $p index0)))) ; by max-attained
(assert (<= 0 witness2))
(assert (and (not (<= $p witness2)) (= t11 t17))) ; by max-attained
(assert (or (<= $p device0) (<= (+ (fold.sum $n0 index0) (x2 device0 index0)) t7))) ; by max-bounds
(assert (or (<= $p witness0) (<= t14 t7))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ (fold.sum $n0 index0) (x2 witness1 index0)) t7))) ; by max-bounds
(assert (or (<= $p witness2) (<= (+ (fold.sum $n0 index0) (x2 witness2 index0)) t7))) ; by max-bounds
(assert (or (<= $p device0) (<= (x2 device0 index0) (fold.max.7 $p index0)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x2 witness0 index0) (fold.max.7 $p index0)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x2 witness1 index0) (fold.max.7 $p index0)))) ; by max-bounds
(assert (or (<= $p witness2) (<= (x2 witness2 index0) (fold.max.7 $p index0)))) ; by max-bounds
(assert (or (<= $p device0) (<= (+ (fold.sum.8 $n0 index0) (x2 device0 index0)) t11))) ; by max-bounds
(assert (or (<= $p witness0) (<= (+ (fold.sum.8 $n0 index0) (x2 witness0 index0)) t11))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ (fold.sum.8 $n0 index0) (x2 witness1 index0)) t11))) ; by max-bounds
(assert (or (<= $p witness2) (<= t17 t11))) ; by max-bounds
(check-sat)
(pop 1)

; linear: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun $n2 () Int)
(declare-fun index1 () Int)
(declare-fun fold.min (Int Real Int) Real)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n1 () Int)
(define-fun t9 () Real (fold.sum $n1 index0 index1))
(declare-fun fold.min.9 (Int Int) Real)
(declare-fun witness0 () Int)
(declare-fun x2 (Int Int) Real)
(define-fun t13 () Real (+ t9 (x2 witness0 index1)))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (<= $n2 index1)) (not (= (fold.min $p t9 index1) (+ t9 (fold.min.9 $p index1)))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (<= 0 $n2))
(assert (<= 0 index1))
(assert (<= 0 $n1))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p t9 index1) t13))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x2 witness1 index1) (fold.min.9 $p index1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p t9 index1) (+ t9 (x2 device0 index1))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p t9 index1) t13))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p t9 index1) (+ t9 (x2 witness1 index1))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.9 $p index1) (x2 device0 index1)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.9 $p index1) (x2 witness0 index1)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.9 $p index1) (x2 witness1 index1)))) ; by min-bounds
(check-sat)
(pop 1)

; linear: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.min (Int Real Int) Real)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(define-fun t7 () Real (fold.min $p (fold.sum $n0 index0) index0))
(declare-fun fold.min.7 (Int Int) Real)
(define-fun t9 () Real (+ (fold.sum $n0 index0) (fold.min.7 $p index0)))
(declare-fun fold.sum.8 (Int Int) Real)
(define-fun t11 () Real (fold.min $p (fold.sum.8 $n0 index0) index0))
(declare-fun witness0 () Int)
(declare-fun x2 (Int Int) Real)
(define-fun t14 () Real (+ (fold.sum $n0 index0) (x2 witness0 index0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t17 () Real (+ (fold.sum.8 $n0 index0) (x2 witness2 index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (not (= t7 t9)))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (= t11 t7)) ; by ring
(assert (= (+ (fold.min.7 $p index0) (fold.sum.8 $n0 index0)) t9)) ; by ring
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t14 t7))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.7 $p index0) (x2 witness1 index0)))) ; by min-attained
(assert (<= 0 witness2))
(assert (and (not (<= $p witness2)) (= t11 t17))) ; by min-attained
(assert (or (<= $p device0) (<= t7 (+ (fold.sum $n0 index0) (x2 device0 index0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= t7 t14))) ; by min-bounds
(assert (or (<= $p witness1) (<= t7 (+ (fold.sum $n0 index0) (x2 witness1 index0))))) ; by min-bounds
(assert (or (<= $p witness2) (<= t7 (+ (fold.sum $n0 index0) (x2 witness2 index0))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.7 $p index0) (x2 device0 index0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.7 $p index0) (x2 witness0 index0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.7 $p index0) (x2 witness1 index0)))) ; by min-bounds
(assert (or (<= $p witness2) (<= (fold.min.7 $p index0) (x2 witness2 index0)))) ; by min-bounds
(assert (or (<= $p device0) (<= t11 (+ (fold.sum.8 $n0 index0) (x2 device0 index0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= t11 (+ (fold.sum.8 $n0 index0) (x2 witness0 index0))))) ; by min-bounds
(assert (or (<= $p witness1) (<= t11 (+ (fold.sum.8 $n0 index0) (x2 witness1 index0))))) ; by min-bounds
(assert (or (<= $p witness2) (<= t11 t17))) ; by min-bounds
(check-sat)
(pop 1)

; linear: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Int Int Real) Real)
(declare-fun $n0 () Int)
(declare-fun x2 (Int) Real)
(define-fun t8 () Real (fold.sum $p $n0 index0 (x2 index0)))
(define-fun t9 () Real (* t8 (inverse (to_real $p))))
(declare-fun fold.sum.8 (Int Int Real Int) Real)
(define-fun t11 () Real (fold.sum.8 $n0 $p (to_real $p) index0))
(declare-fun fold.sum.9 (Int Int Int) Real)
(define-fun t13 () Real (fold.sum.9 $n0 index0 $p))
(define-fun t14 () Real (* t13 (inverse (to_real $p))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (not (= t9 (+ t11 (x2 index0)))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (= (+ t13 (* (x2 index0) (to_real $p))) t8)) ; by ring, sum-constant, sum-distributes, sum-fubini, sum-scales
(assert (= t11 t14)) ; by ring, sum-scales
(assert (= (+ (x2 index0) t14) t9)) ; by ring, sum-constant, sum-distributes, sum-fubini, sum-scales
(assert (= (+ (x2 index0) t14) (+ t11 (x2 index0)))) ; by ring, sum-scales
(check-sat)
(pop 1)

; linear: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real Int) Real)
(declare-fun fold.sum.6 (Int Int) Real)
(declare-fun $n0 () Int)
(define-fun t8 () Real (fold.sum $p (fold.sum.6 $n0 index0) index0))
(define-fun t9 () Real (* t8 (inverse (to_real $p))))
(declare-fun fold.sum.8 (Int Int) Real)
(define-fun t11 () Real (+ (fold.sum.6 $n0 index0) (* (fold.sum.8 $p index0) (inverse (to_real $p)))))
(declare-fun fold.sum.9 (Int Int) Real)
(define-fun t13 () Real (+ (* (inverse (to_real $p)) (fold.sum.8 $p index0)) (fold.sum.9 $n0 index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (not (= t9 t11)))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (= t8 (+ (* (fold.sum.9 $n0 index0) (to_real $p)) (fold.sum.8 $p index0)))) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t13 t9)) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t13 t11)) ; by ring
(check-sat)
(pop 1)

; linear: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.6 (Int Int Int) Real)
(define-fun t7 () Real (fold.sum.6 $n0 $p index0))
(declare-fun fold.sum.7 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (not (= (fold.sum $p $n0 index0) (+ t7 (fold.sum.7 $p index0)))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (= (fold.sum $p $n0 index0) (+ (fold.sum.7 $p index0) t7))) ; by ring, sum-distributes, sum-fubini, sum-scales
(check-sat)
(pop 1)

; linear: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum.5 (Int Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $p $n0 $p 0 index0))
(declare-fun $n1 () Int)
(declare-fun fold.sum.7 (Int Int Int Int Int) Real)
(define-fun t9 () Real (fold.sum.7 $p $n0 $p 0 index0))
(declare-fun fold.sum.8 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0 index0) t6)) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (and (not (<= $n1 index0)) (not (= t9 (+ (fold.sum $n0 index0) (fold.sum.8 $p index0)))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (= (+ t6 (fold.sum.8 $p index0)) t9)) ; by ring, sum-distributes
(check-sat)
(pop 1)

; linear: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.6 (Int Int Int) Real)
(define-fun t7 () Bool (= (fold.sum $p $n0 index0) (fold.sum.6 $n0 $p index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (not t7))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert t7) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; linear: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun index1 () Int)
(define-fun t6 () Real (fold.sum $n1 index0 index1))
(declare-fun fold.sum.6 (Int Int Int Int Int Int) Real)
(define-fun t8 () Real (fold.sum.6 $p $n1 $p index0 0 index1))
(declare-fun fold.sum.7 (Int Int Int Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun $n2 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= t6 t8)) ; by sum-partition
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 index1))
(assert (= (fold.sum.7 $p $n1 $p 0 index1 index0) t8)) ; by ring
(assert (and (not (<= $n0 index0)) (not (<= $n2 index1)) (not (= t8 t6)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 $n2))
(check-sat)
(pop 1)

; linear: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum.5 (Int Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $p $n0 $p 0 index0))
(declare-fun $n1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0 index0) t6)) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (and (not (<= $n1 index0)) (not (= t6 (fold.sum $n0 index0))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(check-sat)
(pop 1)

; linear: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; linear_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun fold.sum.6 (Int Int Int) Real)
(define-fun t7 () Real (fold.sum.6 $n1 $p index0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= (fold.sum $p $n1 index0) t7)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (<= 0 $n1))
(assert (= t7 (fold.sum $p $n1 index0))) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; linear_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum.5 (Int Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $p $n1 $p 0 index0))
(declare-fun fold.sum.6 (Int Int Int Int Int) Real)
(declare-fun $n0 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n1 index0) t6)) ; by sum-partition
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (= (fold.sum.6 $p $n1 $p index0 0) t6)) ; by ring
(assert (and (not (<= $n0 index0)) (not (= t6 (fold.sum $n1 index0))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(check-sat)
(pop 1)

; linear_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int Int Int) Real)
(declare-fun $n2 () Int)
(declare-fun index0 () Int)
(declare-fun index1 () Int)
(declare-fun fold.sum.6 (Int Int Int) Real)
(define-fun t7 () Bool (= (fold.sum $p $n2 $p index0 0 index1) (fold.sum.6 $n2 index0 index1)))
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t7) ; by sum-partition
(assert (<= 0 $n2))
(assert (<= 0 index0))
(assert (<= 0 index1))
(assert (and (not (<= $n0 index0)) (not (<= $n1 index1)) (not t7))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(check-sat)
(pop 1)

; linear_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun $n2 () Int)
(declare-fun index1 () Int)
(declare-fun fold.sum (Int Int Int Int) Real)
(declare-fun $n0 () Int)
(define-fun t8 () Real (fold.sum $p $n0 index0 index1))
(declare-fun fold.sum.8 (Int Int Int Int) Real)
(define-fun t10 () Real (fold.sum.8 $n0 index0 $p index1))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (not (<= $n2 index1)) (not (= t8 t10)))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n2))
(assert (<= 0 index1))
(assert (<= 0 $n0))
(assert (= t10 t8)) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; linear_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun index1 () Int)
(define-fun t6 () Real (fold.sum $n0 index0 index1))
(declare-fun fold.sum.6 (Int Int Int Int Int Int) Real)
(define-fun t8 () Real (fold.sum.6 $p $n0 $p 0 index0 index1))
(declare-fun fold.sum.7 (Int Int Int Int Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun $n2 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= t6 t8)) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (<= 0 index1))
(assert (= (fold.sum.7 $p $n0 $p 0 index1 index0) t8)) ; by ring
(assert (and (not (<= $n1 index0)) (not (<= $n2 index1)) (not (= t8 t6)))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 $n2))
(check-sat)
(pop 1)

; linear_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun x1 () Real)
(declare-fun fold.sum.4 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p x1) (* (fold.sum.4 $p) x1)))) ; suppose that the claim fails
(assert (= (* x1 (fold.sum.4 $p)) (fold.sum $p x1))) ; by ring, sum-scales
(check-sat)
(pop 1)

; linear_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun index1 () Int)
(declare-fun fold.sum.6 (Int Int Int) Real)
(define-fun t7 () Bool (= (fold.sum $p $n0 $p 0 index0 index1) (fold.sum.6 $n0 index0 index1)))
(declare-fun $n1 () Int)
(declare-fun $n2 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t7) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (<= 0 index1))
(assert (and (not (<= $n1 index0)) (not (<= $n2 index1)) (not t7))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 $n2))
(check-sat)
(pop 1)

; linear_grad: output 2 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n2 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.6 (Int Int Int) Real)
(define-fun t7 () Real (fold.sum.6 $n0 $p index0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n2 index0)) (not (= (fold.sum $p $n0 index0) t7)))) ; suppose that the claim fails
(assert (<= 0 $n2))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (= t7 (fold.sum $p $n0 index0))) ; by ring, sum-fubini
(check-sat)
(pop 1)

; linear_grad: output 2 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n2 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.7 (Int Int Int Real) Real)
(define-fun t8 () Real (fold.sum.7 $n0 $p index0 (to_real $p)))
(declare-fun fold.sum.8 (Int Int Int) Real)
(define-fun t10 () Real (fold.sum.8 $n0 $p index0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n2 index0)) (not (= (* (fold.sum $p $n0 index0) (inverse (to_real $p))) t8)))) ; suppose that the claim fails
(assert (<= 0 $n2))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (= t10 (fold.sum $p $n0 index0))) ; by ring, sum-fubini
(assert (= t8 (* t10 (inverse (to_real $p))))) ; by ring, sum-scales
(check-sat)
(pop 1)

; linear_grad: output 2 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum.5 (Int Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $p $n0 $p 0 index0))
(declare-fun $n2 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0 index0) t6)) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (and (not (<= $n2 index0)) (not (= t6 (fold.sum $n0 index0))))) ; suppose that the claim fails
(assert (<= 0 $n2))
(check-sat)
(pop 1)

; linear_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; linear_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun $n2 () Int)
(declare-fun index1 () Int)
(declare-fun fold.max (Int Real Int) Real)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n1 () Int)
(define-fun t9 () Real (fold.sum $n1 index0 index1))
(declare-fun fold.max.9 (Int Int) Real)
(declare-fun witness0 () Int)
(declare-fun x2 (Int Int) Real)
(define-fun t13 () Real (+ t9 (x2 witness0 index1)))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (<= $n2 index1)) (not (= (fold.max $p t9 index1) (+ t9 (fold.max.9 $p index1)))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (<= 0 $n2))
(assert (<= 0 index1))
(assert (<= 0 $n1))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p t9 index1) t13))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x2 witness1 index1) (fold.max.9 $p index1)))) ; by max-attained
(assert (or (<= $p device0) (<= (+ t9 (x2 device0 index1)) (fold.max $p t9 index1)))) ; by max-bounds
(assert (or (<= $p witness0) (<= t13 (fold.max $p t9 index1)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ t9 (x2 witness1 index1)) (fold.max $p t9 index1)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x2 device0 index1) (fold.max.9 $p index1)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x2 witness0 index1) (fold.max.9 $p index1)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x2 witness1 index1) (fold.max.9 $p index1)))) ; by max-bounds
(check-sat)
(pop 1)

; linear_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.max (Int Real Int) Real)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(define-fun t7 () Real (fold.max $p (fold.sum $n0 index0) index0))
(declare-fun fold.max.7 (Int Int) Real)
(define-fun t9 () Real (+ (fold.sum $n0 index0) (fold.max.7 $p index0)))
(declare-fun fold.sum.8 (Int Int) Real)
(define-fun t11 () Real (fold.max $p (fold.sum.8 $n0 index0) index0))
(declare-fun witness0 () Int)
(declare-fun x2 (Int Int) Real)
(define-fun t14 () Real (+ (fold.sum $n0 index0) (x2 witness0 index0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t17 () Real (+ (fold.sum.8 $n0 index0) (x2 witness2 index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (not (= t7 t9)))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (= t7 t11)) ; by ring
(assert (= (+ (fold.sum.8 $n0 index0) (fold.max.7 $p index0)) t9)) ; by ring
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t14 t7))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x2 witness1 index0) (fold.max.7 $p index0)))) ; by max-attained
(assert (<= 0 witness2))
(assert (and (not (<= $p witness2)) (= t11 t17))) ; by max-attained
(assert (or (<= $p device0) (<= (+ (fold.sum $n0 index0) (x2 device0 index0)) t7))) ; by max-bounds
(assert (or (<= $p witness0) (<= t14 t7))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ (fold.sum $n0 index0) (x2 witness1 index0)) t7))) ; by max-bounds
(assert (or (<= $p witness2) (<= (+ (fold.sum $n0 index0) (x2 witness2 index0)) t7))) ; by max-bounds
(assert (or (<= $p device0) (<= (x2 device0 index0) (fold.max.7 $p index0)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x2 witness0 index0) (fold.max.7 $p index0)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x2 witness1 index0) (fold.max.7 $p index0)))) ; by max-bounds
(assert (or (<= $p witness2) (<= (x2 witness2 index0) (fold.max.7 $p index0)))) ; by max-bounds
(assert (or (<= $p device0) (<= (+ (fold.sum.8 $n0 index0) (x2 device0 index0)) t11))) ; by max-bounds
(assert (or (<= $p witness0) (<= (+ (fold.sum.8 $n0 index0) (x2 witness0 index0)) t11))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ (fold.sum.8 $n0 index0) (x2 witness1 index0)) t11))) ; by max-bounds
(assert (or (<= $p witness2) (<= t17 t11))) ; by max-bounds
(check-sat)
(pop 1)

; linear_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun $n2 () Int)
(declare-fun index1 () Int)
(declare-fun fold.min (Int Real Int) Real)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n1 () Int)
(define-fun t9 () Real (fold.sum $n1 index0 index1))
(declare-fun fold.min.9 (Int Int) Real)
(declare-fun witness0 () Int)
(declare-fun x2 (Int Int) Real)
(define-fun t13 () Real (+ t9 (x2 witness0 index1)))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (<= $n2 index1)) (not (= (fold.min $p t9 index1) (+ t9 (fold.min.9 $p index1)))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (<= 0 $n2))
(assert (<= 0 index1))
(assert (<= 0 $n1))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p t9 index1) t13))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x2 witness1 index1) (fold.min.9 $p index1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p t9 index1) (+ t9 (x2 device0 index1))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p t9 index1) t13))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p t9 index1) (+ t9 (x2 witness1 index1))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.9 $p index1) (x2 device0 index1)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.9 $p index1) (x2 witness0 index1)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.9 $p index1) (x2 witness1 index1)))) ; by min-bounds
(check-sat)
(pop 1)

; linear_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.min (Int Real Int) Real)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(define-fun t7 () Real (fold.min $p (fold.sum $n0 index0) index0))
(declare-fun fold.min.7 (Int Int) Real)
(define-fun t9 () Real (+ (fold.sum $n0 index0) (fold.min.7 $p index0)))
(declare-fun fold.sum.8 (Int Int) Real)
(define-fun t11 () Real (fold.min $p (fold.sum.8 $n0 index0) index0))
(declare-fun witness0 () Int)
(declare-fun x2 (Int Int) Real)
(define-fun t14 () Real (+ (fold.sum $n0 index0) (x2 witness0 index0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t17 () Real (+ (fold.sum.8 $n0 index0) (x2 witness2 index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (not (= t7 t9)))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (= t11 t7)) ; by ring
(assert (= (+ (fold.min.7 $p index0) (fold.sum.8 $n0 index0)) t9)) ; by ring
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t14 t7))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.7 $p index0) (x2 witness1 index0)))) ; by min-attained
(assert (<= 0 witness2))
(assert (and (not (<= $p witness2)) (= t11 t17))) ; by min-attained
(assert (or (<= $p device0) (<= t7 (+ (fold.sum $n0 index0) (x2 device0 index0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= t7 t14))) ; by min-bounds
(assert (or (<= $p witness1) (<= t7 (+ (fold.sum $n0 index0) (x2 witness1 index0))))) ; by min-bounds
(assert (or (<= $p witness2) (<= t7 (+ (fold.sum $n0 index0) (x2 witness2 index0))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.7 $p index0) (x2 device0 index0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.7 $p index0) (x2 witness0 index0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.7 $p index0) (x2 witness1 index0)))) ; by min-bounds
(assert (or (<= $p witness2) (<= (fold.min.7 $p index0) (x2 witness2 index0)))) ; by min-bounds
(assert (or (<= $p device0) (<= t11 (+ (fold.sum.8 $n0 index0) (x2 device0 index0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= t11 (+ (fold.sum.8 $n0 index0) (x2 witness0 index0))))) ; by min-bounds
(assert (or (<= $p witness1) (<= t11 (+ (fold.sum.8 $n0 index0) (x2 witness1 index0))))) ; by min-bounds
(assert (or (<= $p witness2) (<= t11 t17))) ; by min-bounds
(check-sat)
(pop 1)

; linear_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Int Int Real) Real)
(declare-fun $n0 () Int)
(declare-fun x2 (Int) Real)
(define-fun t8 () Real (fold.sum $p $n0 index0 (x2 index0)))
(define-fun t9 () Real (* t8 (inverse (to_real $p))))
(declare-fun fold.sum.8 (Int Int Real Int) Real)
(define-fun t11 () Real (fold.sum.8 $n0 $p (to_real $p) index0))
(declare-fun fold.sum.9 (Int Int Int) Real)
(define-fun t13 () Real (fold.sum.9 $n0 index0 $p))
(define-fun t14 () Real (* t13 (inverse (to_real $p))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (not (= t9 (+ t11 (x2 index0)))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (= (+ t13 (* (x2 index0) (to_real $p))) t8)) ; by ring, sum-constant, sum-distributes, sum-fubini, sum-scales
(assert (= t11 t14)) ; by ring, sum-scales
(assert (= (+ (x2 index0) t14) t9)) ; by ring, sum-constant, sum-distributes, sum-fubini, sum-scales
(assert (= (+ (x2 index0) t14) (+ t11 (x2 index0)))) ; by ring, sum-scales
(check-sat)
(pop 1)

; linear_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real Int) Real)
(declare-fun fold.sum.6 (Int Int) Real)
(declare-fun $n0 () Int)
(define-fun t8 () Real (fold.sum $p (fold.sum.6 $n0 index0) index0))
(define-fun t9 () Real (* t8 (inverse (to_real $p))))
(declare-fun fold.sum.8 (Int Int) Real)
(define-fun t11 () Real (+ (fold.sum.6 $n0 index0) (* (fold.sum.8 $p index0) (inverse (to_real $p)))))
(declare-fun fold.sum.9 (Int Int) Real)
(define-fun t13 () Real (+ (* (inverse (to_real $p)) (fold.sum.8 $p index0)) (fold.sum.9 $n0 index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (not (= t9 t11)))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (= t8 (+ (* (fold.sum.9 $n0 index0) (to_real $p)) (fold.sum.8 $p index0)))) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t13 t9)) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t13 t11)) ; by ring
(check-sat)
(pop 1)

; linear_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.6 (Int Int Int) Real)
(define-fun t7 () Real (fold.sum.6 $n0 $p index0))
(declare-fun fold.sum.7 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (not (= (fold.sum $p $n0 index0) (+ t7 (fold.sum.7 $p index0)))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (= (fold.sum $p $n0 index0) (+ (fold.sum.7 $p index0) t7))) ; by ring, sum-distributes, sum-fubini, sum-scales
(check-sat)
(pop 1)

; linear_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum.5 (Int Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $p $n0 $p 0 index0))
(declare-fun $n1 () Int)
(declare-fun fold.sum.7 (Int Int Int Int Int) Real)
(define-fun t9 () Real (fold.sum.7 $p $n0 $p 0 index0))
(declare-fun fold.sum.8 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0 index0) t6)) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (and (not (<= $n1 index0)) (not (= t9 (+ (fold.sum $n0 index0) (fold.sum.8 $p index0)))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (= (+ t6 (fold.sum.8 $p index0)) t9)) ; by ring, sum-distributes
(check-sat)
(pop 1)

; linear_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.6 (Int Int Int) Real)
(define-fun t7 () Bool (= (fold.sum $p $n0 index0) (fold.sum.6 $n0 $p index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (not t7))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert t7) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; linear_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun index1 () Int)
(define-fun t6 () Real (fold.sum $n1 index0 index1))
(declare-fun fold.sum.6 (Int Int Int Int Int Int) Real)
(define-fun t8 () Real (fold.sum.6 $p $n1 $p index0 0 index1))
(declare-fun fold.sum.7 (Int Int Int Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun $n2 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= t6 t8)) ; by sum-partition
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 index1))
(assert (= (fold.sum.7 $p $n1 $p 0 index1 index0) t8)) ; by ring
(assert (and (not (<= $n0 index0)) (not (<= $n2 index1)) (not (= t8 t6)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 $n2))
(check-sat)
(pop 1)

; linear_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum.5 (Int Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $p $n0 $p 0 index0))
(declare-fun $n1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0 index0) t6)) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (and (not (<= $n1 index0)) (not (= t6 (fold.sum $n0 index0))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(check-sat)
(pop 1)

; linear_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; log: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.min.3 (Int) Real)
(declare-fun fn.log (Real) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (< 0.0 (fold.min $p)) (not (= (fold.min.3 $p) (fn.log (fold.min $p)))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) (x0 witness0)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fn.log (x0 witness1)) (fold.min.3 $p)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (x0 witness1)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.3 $p) (fn.log (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.3 $p) (fn.log (x0 witness0))))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.3 $p) (fn.log (x0 witness1))))) ; by min-bounds
(assert (or (not (and (< 0.0 (fold.min $p)) (< 0.0 (x0 witness1)) (< (fold.min $p) (x0 witness1)))) (< (fn.log (fold.min $p)) (fn.log (x0 witness1))))) ; log is monotone
(assert (or (not (and (< 0.0 (fold.min $p)) (< 0.0 (x0 device0)) (< (fold.min $p) (x0 device0)))) (< (fn.log (fold.min $p)) (fn.log (x0 device0))))) ; log is monotone
(assert (or (not (and (< 0.0 (fold.min $p)) (< 0.0 (x0 witness0)) (< (fold.min $p) (x0 witness0)))) (< (fn.log (fold.min $p)) (fn.log (x0 witness0))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 witness1)) (< 0.0 (fold.min $p)) (< (x0 witness1) (fold.min $p)))) (< (fn.log (x0 witness1)) (fn.log (fold.min $p))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 witness1)) (< 0.0 (x0 device0)) (< (x0 witness1) (x0 device0)))) (< (fn.log (x0 witness1)) (fn.log (x0 device0))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 witness1)) (< 0.0 (x0 witness0)) (< (x0 witness1) (x0 witness0)))) (< (fn.log (x0 witness1)) (fn.log (x0 witness0))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 device0)) (< 0.0 (fold.min $p)) (< (x0 device0) (fold.min $p)))) (< (fn.log (x0 device0)) (fn.log (fold.min $p))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 device0)) (< 0.0 (x0 witness1)) (< (x0 device0) (x0 witness1)))) (< (fn.log (x0 device0)) (fn.log (x0 witness1))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 device0)) (< 0.0 (x0 witness0)) (< (x0 device0) (x0 witness0)))) (< (fn.log (x0 device0)) (fn.log (x0 witness0))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 witness0)) (< 0.0 (fold.min $p)) (< (x0 witness0) (fold.min $p)))) (< (fn.log (x0 witness0)) (fn.log (fold.min $p))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 witness0)) (< 0.0 (x0 witness1)) (< (x0 witness0) (x0 witness1)))) (< (fn.log (x0 witness0)) (fn.log (x0 witness1))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 witness0)) (< 0.0 (x0 device0)) (< (x0 witness0) (x0 device0)))) (< (fn.log (x0 witness0)) (fn.log (x0 device0))))) ; log is monotone
(check-sat)
(pop 1)

; log: output 0 is defined on each device
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun x0 (Int) Real)
(declare-fun witness0 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (< 0.0 (fold.min $p)) (not (< 0.0 (x0 device0))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) (x0 witness0)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) (x0 witness0)))) ; by min-bounds
(check-sat)
(pop 1)

; log: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; log_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x1 () Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.5 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (= x1 0.0)) (not (= (fold.sum $p x1) (* (fold.sum.5 $p) (inverse x1)))))) ; suppose that the claim fails
(assert (= (fold.sum $p x1) (* (inverse x1) (fold.sum.5 $p)))) ; by ring, sum-scales
(check-sat)
(pop 1)

; log_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; log_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.min.3 (Int) Real)
(declare-fun fn.log (Real) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (< 0.0 (fold.min $p)) (not (= (fold.min.3 $p) (fn.log (fold.min $p)))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) (x0 witness0)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fn.log (x0 witness1)) (fold.min.3 $p)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (x0 witness1)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.3 $p) (fn.log (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.3 $p) (fn.log (x0 witness0))))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.3 $p) (fn.log (x0 witness1))))) ; by min-bounds
(assert (or (not (and (< 0.0 (fold.min $p)) (< 0.0 (x0 witness1)) (< (fold.min $p) (x0 witness1)))) (< (fn.log (fold.min $p)) (fn.log (x0 witness1))))) ; log is monotone
(assert (or (not (and (< 0.0 (fold.min $p)) (< 0.0 (x0 device0)) (< (fold.min $p) (x0 device0)))) (< (fn.log (fold.min $p)) (fn.log (x0 device0))))) ; log is monotone
(assert (or (not (and (< 0.0 (fold.min $p)) (< 0.0 (x0 witness0)) (< (fold.min $p) (x0 witness0)))) (< (fn.log (fold.min $p)) (fn.log (x0 witness0))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 witness1)) (< 0.0 (fold.min $p)) (< (x0 witness1) (fold.min $p)))) (< (fn.log (x0 witness1)) (fn.log (fold.min $p))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 witness1)) (< 0.0 (x0 device0)) (< (x0 witness1) (x0 device0)))) (< (fn.log (x0 witness1)) (fn.log (x0 device0))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 witness1)) (< 0.0 (x0 witness0)) (< (x0 witness1) (x0 witness0)))) (< (fn.log (x0 witness1)) (fn.log (x0 witness0))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 device0)) (< 0.0 (fold.min $p)) (< (x0 device0) (fold.min $p)))) (< (fn.log (x0 device0)) (fn.log (fold.min $p))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 device0)) (< 0.0 (x0 witness1)) (< (x0 device0) (x0 witness1)))) (< (fn.log (x0 device0)) (fn.log (x0 witness1))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 device0)) (< 0.0 (x0 witness0)) (< (x0 device0) (x0 witness0)))) (< (fn.log (x0 device0)) (fn.log (x0 witness0))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 witness0)) (< 0.0 (fold.min $p)) (< (x0 witness0) (fold.min $p)))) (< (fn.log (x0 witness0)) (fn.log (fold.min $p))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 witness0)) (< 0.0 (x0 witness1)) (< (x0 witness0) (x0 witness1)))) (< (fn.log (x0 witness0)) (fn.log (x0 witness1))))) ; log is monotone
(assert (or (not (and (< 0.0 (x0 witness0)) (< 0.0 (x0 device0)) (< (x0 witness0) (x0 device0)))) (< (fn.log (x0 witness0)) (fn.log (x0 device0))))) ; log is monotone
(check-sat)
(pop 1)

; log_reverse: output 0 is defined on each device
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun x0 (Int) Real)
(declare-fun witness0 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (< 0.0 (fold.min $p)) (not (< 0.0 (x0 device0))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) (x0 witness0)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) (x0 witness0)))) ; by min-bounds
(check-sat)
(pop 1)

; log_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; log_softmax: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; log_softmax_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum (Int Int Real Int) Real)
(declare-fun fn.exp (Real) Real)
(declare-fun x0 (Int) Real)
(define-fun t7 () Real (fold.sum $p index0 (fn.exp (x0 index0)) $n0))
(declare-fun fold.sum.7 (Int Int) Real)
(declare-fun fold.sum.8 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= t7 (+ (fold.sum.7 $p index0) (* (- 1.0) (* (fn.exp (x0 index0)) (fold.sum.8 $n0 $p)))))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= (+ (fold.sum.7 $p index0) (* (- 1.0) (* (fold.sum.8 $n0 $p) (fn.exp (x0 index0))))) t7)) ; by ring, sum-distributes, sum-fubini, sum-scales
(check-sat)
(pop 1)

; log_softmax_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun fn.exp (Real) Real)
(declare-fun x1 () Real)
(define-fun t5 () Real (fold.sum $p (fn.exp x1)))
(declare-fun fold.sum.5 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (+ (fold.sum.5 $p) (* (- 1.0) (* (fn.exp x1) (fold.sum.5 $p))))))) ; suppose that the claim fails
(assert (= (+ (* (- 1.0) (* (fold.sum.5 $p) (fn.exp x1))) (fold.sum.5 $p)) t5)) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; log_softmax_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; log_softmax_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; matmul: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int) Int)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int Int) Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p $n0 1) (fold.sum.4 $n0 1 $p)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (= (fold.sum.4 $n0 1 $p) (fold.sum $p $n0 1))) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; matmul: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum.5 (Int Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $p $n1 $p index0 0))
(declare-fun fold.sum.6 (Int Int Int Int Int) Real)
(declare-fun $n0 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n1 index0) t6)) ; by sum-partition
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (= t6 (fold.sum.6 $p $n1 $p 0 index0))) ; by ring
(assert (and (not (<= $n0 index0)) (not (= t6 (fold.sum $n1 index0))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(check-sat)
(pop 1)

; matmul: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0) (fold.sum.4 $p $n0 $p 0))) ; by sum-partition
(assert (<= 0 $n0))
(assert (not (= (fold.sum.4 $p $n0 $p 0) (fold.sum $n0)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; matmul: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; matmul_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun fold.sum.6 (Int Int Int) Real)
(define-fun t7 () Bool (= (fold.sum $p $n1 index0) (fold.sum.6 $n1 $p index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not t7))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (<= 0 $n1))
(assert t7) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; matmul_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(define-fun t5 () Real (fold.sum $p $n1 $p 0 index0))
(declare-fun fold.sum.5 (Int Int) Real)
(define-fun t7 () Bool (= t5 (fold.sum.5 $n1 index0)))
(declare-fun fold.sum.6 (Int Int Int Int Int) Real)
(declare-fun $n0 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t7) ; by sum-partition
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (= (fold.sum.6 $p $n1 $p index0 0) t5)) ; by ring
(assert (and (not (<= $n0 index0)) (not t7))) ; suppose that the claim fails
(assert (<= 0 $n0))
(check-sat)
(pop 1)

; matmul_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun x1 () Real)
(declare-fun fold.sum.4 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p x1) (* (fold.sum.4 $p) x1)))) ; suppose that the claim fails
(assert (= (* x1 (fold.sum.4 $p)) (fold.sum $p x1))) ; by ring, sum-scales
(check-sat)
(pop 1)

; matmul_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum.5 (Int Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $p $n1 $p 0 index0))
(declare-fun $n0 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n1 index0) t6)) ; by sum-partition
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (and (not (<= $n0 index0)) (not (= t6 (fold.sum $n1 index0))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(check-sat)
(pop 1)

; matmul_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.6 (Int Int Int) Real)
(define-fun t7 () Real (fold.sum.6 $n0 index0 $p))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (not (= (fold.sum $p $n0 index0) t7)))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (= t7 (fold.sum $p $n0 index0))) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; matmul_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum.5 (Int Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $p $n0 $p 0 index0))
(declare-fun fold.sum.6 (Int Int Int Int Int) Real)
(declare-fun $n1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0 index0) t6)) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= (fold.sum.6 $p $n0 $p 0 index0) t6)) ; by ring
(assert (and (not (<= $n1 index0)) (not (= t6 (fold.sum $n0 index0))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(check-sat)
(pop 1)

; matmul_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun x1 () Real)
(declare-fun fold.sum.4 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p x1) (* (fold.sum.4 $p) x1)))) ; suppose that the claim fails
(assert (= (* x1 (fold.sum.4 $p)) (fold.sum $p x1))) ; by ring, sum-scales
(check-sat)
(pop 1)

; matmul_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum.5 (Int Int) Real)
(define-fun t6 () Bool (= (fold.sum $p $n1 $p index0 0) (fold.sum.5 $n1 index0)))
(declare-fun $n0 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t6) ; by sum-partition
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (and (not (<= $n0 index0)) (not t6))) ; suppose that the claim fails
(assert (<= 0 $n0))
(check-sat)
(pop 1)

; matmul_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; matmul_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int) Int)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int Int) Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p $n0 1) (fold.sum.4 $n0 1 $p)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (= (fold.sum.4 $n0 1 $p) (fold.sum $p $n0 1))) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; matmul_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum.5 (Int Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $p $n1 $p index0 0))
(declare-fun fold.sum.6 (Int Int Int Int Int) Real)
(declare-fun $n0 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n1 index0) t6)) ; by sum-partition
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (= t6 (fold.sum.6 $p $n1 $p 0 index0))) ; by ring
(assert (and (not (<= $n0 index0)) (not (= t6 (fold.sum $n1 index0))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(check-sat)
(pop 1)

; matmul_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0) (fold.sum.4 $p $n0 $p 0))) ; by sum-partition
(assert (<= 0 $n0))
(assert (not (= (fold.sum.4 $p $n0 $p 0) (fold.sum $n0)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; matmul_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; max: it is never so on a device that the max over an empty dim has no value
(push 1)
(declare-fun $n1 () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(assert (not (<= $n1 0))) ; given
(assert (<= 0 $n1))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (<= $n1 0)) ; suppose that the claim fails
(check-sat)
(pop 1)

; max: it is never so on a device that the max over an empty dim has no value; output 0 is defined on each device
(push 1)
(declare-fun $n1 () Int)
(declare-fun $n0 () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(assert (not (<= $n1 0))) ; given
(assert (<= 0 $n1))
(assert (not (<= $n0 0))) ; given
(assert (<= 0 $n0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (<= $p $n1)) ; given
(assert (or (<= $n0 0) (and (not (<= $n0 0)) (or (<= $n0 0) (not (<= $n1 0))) (<= $n0 0)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; max: output 0 has the right entries
(push 1)
(declare-fun $n0 () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.any (Int Int) Bool)
(declare-fun fold.any.4 (Int Int) Bool)
(declare-fun witness0 () Int)
(declare-fun fold.any.6 (Int Int) Bool)
(define-fun t7 () Bool (fold.any.6 $n0 witness0))
(define-fun t8 () Bool (and (not (<= $p witness0)) t7))
(declare-fun witness1 () Int)
(declare-fun fold.any.8 (Int Int) Bool)
(define-fun t11 () Bool (and (not (<= $n0 witness1)) (fold.any.8 $p witness1)))
(declare-fun witness2 () Int)
(declare-fun x0 (Int Int) Bool)
(define-fun t14 () Bool (and (not (<= $n0 witness2)) (x0 witness0 witness2)))
(declare-fun witness3 () Int)
(define-fun t16 () Bool (and (not (<= $p witness3)) (x0 witness3 witness1)))
(define-fun t17 () Bool (fold.any.6 $n0 witness3))
(assert (not (<= $n0 0))) ; given
(assert (<= 0 $n0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 0)) (not (= (fold.any $p $n0) (fold.any.4 $n0 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (or (not (fold.any $p $n0)) t8)) ; by any-attained
(assert (<= 0 witness1))
(assert (or (not (fold.any.4 $n0 $p)) t11)) ; by any-attained
(assert (<= 0 witness2))
(assert (or (not t7) t14)) ; by any-attained
(assert (<= 0 witness3))
(assert (or (not (fold.any.8 $p witness1)) t16)) ; by any-attained
(assert (or (not (and (not (<= $p device0)) (fold.any.6 $n0 device0))) (fold.any $p $n0))) ; by any-bounds
(assert (or (not t8) (fold.any $p $n0))) ; by any-bounds
(assert (or (not (and (not (<= $p witness3)) t17)) (fold.any $p $n0))) ; by any-bounds
(assert (or (not (and (not (<= $n0 witness2)) (fold.any.8 $p witness2))) (fold.any.4 $n0 $p))) ; by any-bounds
(assert (or (not t11) (fold.any.4 $n0 $p))) ; by any-bounds
(assert (or (not t14) t7)) ; by any-bounds
(assert (or (not (and (not (<= $n0 witness1)) (x0 witness0 witness1))) t7)) ; by any-bounds
(assert (or (not (and (not (<= $n0 witness2)) (x0 device0 witness2))) (fold.any.6 $n0 device0))) ; by any-bounds
(assert (or (not (and (not (<= $n0 witness1)) (x0 device0 witness1))) (fold.any.6 $n0 device0))) ; by any-bounds
(assert (or (not (and (not (<= $n0 witness2)) (x0 witness3 witness2))) t17)) ; by any-bounds
(assert (or (not (and (not (<= $n0 witness1)) (x0 witness3 witness1))) t17)) ; by any-bounds
(assert (or (not (and (not (<= $p device0)) (x0 device0 witness1))) (fold.any.8 $p witness1))) ; by any-bounds
(assert (or (not (and (not (<= $p witness0)) (x0 witness0 witness1))) (fold.any.8 $p witness1))) ; by any-bounds
(assert (or (not t16) (fold.any.8 $p witness1))) ; by any-bounds
(assert (or (not (and (not (<= $p device0)) (x0 device0 witness2))) (fold.any.8 $p witness2))) ; by any-bounds
(assert (or (not (and (not (<= $p witness0)) (x0 witness0 witness2))) (fold.any.8 $p witness2))) ; by any-bounds
(assert (or (not (and (not (<= $p witness3)) (x0 witness3 witness2))) (fold.any.8 $p witness2))) ; by any-bounds
(check-sat)
(pop 1)

; max: output 0 has the right entries
(push 1)
(declare-fun $n0 () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.any (Int Int Int Int) Bool)
(declare-fun fold.any.4 (Int) Bool)
(declare-fun witness0 () Int)
(declare-fun fold.any.6 (Int Int) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t9 () Bool (fold.any.6 (length $n0 $p witness0) (offset $n0 $p witness0)))
(define-fun t10 () Bool (and (not (<= $p witness0)) t9))
(define-fun t11 () Int (+ (offset $n0 $p witness0) (length $n0 $p witness0)))
(define-fun t12 () Bool (= (offset $n0 $p witness0) 0))
(define-fun t13 () Bool (not (= (+ witness0 1) $p)))
(define-fun t14 () Int (+ (offset $n0 $p witness0) (length $n0 $p witness0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t17 () Bool (not (<= (length $n0 $p witness1) witness2)))
(define-fun t18 () Int (+ (offset $n0 $p witness1) witness2))
(define-fun t19 () Int (+ (offset $n0 $p witness1) (length $n0 $p witness1)))
(define-fun t20 () Bool (= (offset $n0 $p witness1) 0))
(define-fun t21 () Bool (not (= (+ witness1 1) $p)))
(define-fun t22 () Int (+ (offset $n0 $p witness1) (length $n0 $p witness1)))
(declare-fun x0 (Int) Bool)
(define-fun t24 () Bool (and (not (<= $n0 t18)) (x0 t18)))
(declare-fun witness3 () Int)
(define-fun t26 () Int (+ (offset $n0 $p witness0) witness3))
(define-fun t27 () Bool (and (not (<= (length $n0 $p witness0) witness3)) (x0 t26)))
(define-fun t28 () Bool (fold.any.6 (length $n0 $p device0) (offset $n0 $p device0)))
(define-fun t29 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(define-fun t30 () Bool (= (offset $n0 $p device0) 0))
(define-fun t31 () Bool (not (= (+ device0 1) $p)))
(define-fun t32 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(define-fun t33 () Bool (fold.any.6 (length $n0 $p witness1) (offset $n0 $p witness1)))
(assert (not (<= $n0 0))) ; given
(assert (<= 0 $n0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (<= $p $n0)) ; given
(assert (not (= (fold.any $p $n0 $p 0) (fold.any.4 $n0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (or (not (fold.any $p $n0 $p 0)) t10)) ; by any-attained
(assert (<= 1 (length $n0 $p witness0)))
(assert (or (<= $p witness0) (and (<= t11 $n0) (or (not (= witness0 0)) t12) (or t13 (= $n0 t11))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p witness0)))
(assert (or (<= $p witness0) (and (<= t14 $n0) (or (not (= witness0 0)) (and t12 (or (not (<= 1 $n0)) (<= 1 (length $n0 $p witness0))))) (or t13 (= $n0 t14))))) ; by chunk-bounds
(assert (<= 0 (length $n0 $p witness0)))
(assert (<= 0 witness1))
(assert (<= 0 witness2))
(assert (or (<= $n0 0) (and (not (<= $p witness1)) t17 (not (<= $n0 t18))))) ; by chunk-owner
(assert (<= 1 (length $n0 $p witness1)))
(assert (or (<= $p witness1) (and (<= t19 $n0) (or (not (= witness1 0)) t20) (or t21 (= $n0 t19))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p witness1)))
(assert (or (<= $p witness1) (and (<= t22 $n0) (or (not (= witness1 0)) (and t20 (or (not (<= 1 $n0)) (<= 1 (length $n0 $p witness1))))) (or t21 (= $n0 t22))))) ; by chunk-bounds
(assert (<= 0 (length $n0 $p witness1)))
(assert (or (not (fold.any.4 $n0)) t24)) ; by any-attained
(assert (<= 0 witness3))
(assert (or (not t9) t27)) ; by any-attained
(assert (or (not (and (not (<= $p device0)) t28)) (fold.any $p $n0 $p 0))) ; by any-bounds
(assert (<= 1 (length $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t29 $n0) (or (not (= device0 0)) t30) (or t31 (= $n0 t29))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t32 $n0) (or (not (= device0 0)) (and t30 (or (not (<= 1 $n0)) (<= 1 (length $n0 $p device0))))) (or t31 (= $n0 t32))))) ; by chunk-bounds
(assert (<= 0 (length $n0 $p device0)))
(assert (or (not t10) (fold.any $p $n0 $p 0))) ; by any-bounds
(assert (or (not (and (not (<= $p witness1)) t33)) (fold.any $p $n0 $p 0))) ; by any-bounds
(assert (or (not t24) (fold.any.4 $n0))) ; by any-bounds
(assert (or (not (and (not (<= $n0 t26)) (x0 t26))) (fold.any.4 $n0))) ; by any-bounds
(assert (or (not t27) t9)) ; by any-bounds
(assert (or (not (x0 (offset $n0 $p device0))) t28)) ; by any-bounds
(assert (or (not (and t17 (x0 t18))) t33)) ; by any-bounds
(check-sat)
(pop 1)

; max: output 0 has the right entries
(push 1)
(declare-fun $n0 () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Int Int Int) Int)
(declare-fun fold.max.4 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun fold.max.6 (Int Int) Int)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t9 () Int (fold.max.6 (length $n0 $p witness0) (offset $n0 $p witness0)))
(define-fun t10 () Int (+ (offset $n0 $p witness0) (length $n0 $p witness0)))
(define-fun t11 () Bool (= (offset $n0 $p witness0) 0))
(define-fun t12 () Bool (not (= (+ witness0 1) $p)))
(define-fun t13 () Int (+ (offset $n0 $p witness0) (length $n0 $p witness0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t16 () Bool (<= (length $n0 $p witness1) witness2))
(define-fun t17 () Int (+ (offset $n0 $p witness1) witness2))
(define-fun t18 () Int (+ (offset $n0 $p witness1) (length $n0 $p witness1)))
(define-fun t19 () Bool (= (offset $n0 $p witness1) 0))
(define-fun t20 () Bool (not (= (+ witness1 1) $p)))
(define-fun t21 () Int (+ (offset $n0 $p witness1) (length $n0 $p witness1)))
(declare-fun x0 (Int) Int)
(declare-fun witness3 () Int)
(define-fun t24 () Bool (<= (length $n0 $p witness0) witness3))
(define-fun t25 () Int (+ (offset $n0 $p witness0) witness3))
(define-fun t26 () Int (fold.max.6 (length $n0 $p device0) (offset $n0 $p device0)))
(define-fun t27 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(define-fun t28 () Bool (= (offset $n0 $p device0) 0))
(define-fun t29 () Bool (not (= (+ device0 1) $p)))
(define-fun t30 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(define-fun t31 () Int (fold.max.6 (length $n0 $p witness1) (offset $n0 $p witness1)))
(assert (not (<= $n0 0))) ; given
(assert (<= 0 $n0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (<= $p $n0)) ; given
(assert (and (not (<= $n0 0)) (not (= (fold.max $p $n0 $p 0) (fold.max.4 $n0))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p $n0 $p 0) t9))) ; by max-attained
(assert (<= 1 (length $n0 $p witness0)))
(assert (or (<= $p witness0) (and (<= t10 $n0) (or (not (= witness0 0)) t11) (or t12 (= $n0 t10))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p witness0)))
(assert (or (<= $p witness0) (and (<= t13 $n0) (or (not (= witness0 0)) (and t11 (or (not (<= 1 $n0)) (<= 1 (length $n0 $p witness0))))) (or t12 (= $n0 t13))))) ; by chunk-bounds
(assert (<= 0 (length $n0 $p witness0)))
(assert (<= 0 witness1))
(assert (<= 0 witness2))
(assert (or (<= $n0 0) (and (not (<= $p witness1)) (not t16) (not (<= $n0 t17))))) ; by chunk-owner
(assert (<= 1 (length $n0 $p witness1)))
(assert (or (<= $p witness1) (and (<= t18 $n0) (or (not (= witness1 0)) t19) (or t20 (= $n0 t18))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p witness1)))
(assert (or (<= $p witness1) (and (<= t21 $n0) (or (not (= witness1 0)) (and t19 (or (not (<= 1 $n0)) (<= 1 (length $n0 $p witness1))))) (or t20 (= $n0 t21))))) ; by chunk-bounds
(assert (<= 0 (length $n0 $p witness1)))
(assert (or (<= $n0 0) (and (not (<= $n0 t17)) (= (x0 t17) (fold.max.4 $n0))))) ; by max-attained
(assert (<= 0 witness3))
(assert (and (not t24) (= (x0 t25) t9))) ; by max-attained
(assert (or (<= $p device0) (<= t26 (fold.max $p $n0 $p 0)))) ; by max-bounds
(assert (<= 1 (length $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t27 $n0) (or (not (= device0 0)) t28) (or t29 (= $n0 t27))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t30 $n0) (or (not (= device0 0)) (and t28 (or (not (<= 1 $n0)) (<= 1 (length $n0 $p device0))))) (or t29 (= $n0 t30))))) ; by chunk-bounds
(assert (<= 0 (length $n0 $p device0)))
(assert (or (<= $p witness0) (<= t9 (fold.max $p $n0 $p 0)))) ; by max-bounds
(assert (or (<= $p witness1) (<= t31 (fold.max $p $n0 $p 0)))) ; by max-bounds
(assert (or (<= $n0 t17) (<= (x0 t17) (fold.max.4 $n0)))) ; by max-bounds
(assert (or (<= $n0 t25) (<= (x0 t25) (fold.max.4 $n0)))) ; by max-bounds
(assert (or t24 (<= (x0 t25) t9))) ; by max-bounds
(assert (<= (x0 (offset $n0 $p device0)) t26)) ; by max-bounds
(assert (or t16 (<= (x0 t17) t31))) ; by max-bounds
(check-sat)
(pop 1)

; max: output 0 has the right entries
(push 1)
(declare-fun $n0 () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Int) Int)
(declare-fun fold.max.4 (Int Int) Int)
(declare-fun witness0 () Int)
(declare-fun fold.max.6 (Int Int) Int)
(define-fun t7 () Int (fold.max.6 $n0 witness0))
(declare-fun witness1 () Int)
(declare-fun fold.max.8 (Int Int) Int)
(declare-fun witness2 () Int)
(declare-fun x0 (Int Int) Int)
(declare-fun witness3 () Int)
(define-fun t13 () Int (fold.max.6 $n0 witness3))
(assert (not (<= $n0 0))) ; given
(assert (<= 0 $n0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 0)) (not (= (fold.max $p $n0) (fold.max.4 $n0 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p $n0) t7))) ; by max-attained
(assert (<= 0 witness1))
(assert (or (<= $n0 0) (and (not (<= $n0 witness1)) (= (fold.max.4 $n0 $p) (fold.max.8 $p witness1))))) ; by max-attained
(assert (<= 0 witness2))
(assert (or (<= $n0 0) (and (not (<= $n0 witness2)) (= (x0 witness0 witness2) t7)))) ; by max-attained
(assert (<= 0 witness3))
(assert (and (not (<= $p witness3)) (= (x0 witness3 witness1) (fold.max.8 $p witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (fold.max.6 $n0 device0) (fold.max $p $n0)))) ; by max-bounds
(assert (or (<= $p witness0) (<= t7 (fold.max $p $n0)))) ; by max-bounds
(assert (or (<= $p witness3) (<= t13 (fold.max $p $n0)))) ; by max-bounds
(assert (or (<= $n0 witness2) (<= (fold.max.8 $p witness2) (fold.max.4 $n0 $p)))) ; by max-bounds
(assert (or (<= $n0 witness1) (<= (fold.max.8 $p witness1) (fold.max.4 $n0 $p)))) ; by max-bounds
(assert (or (<= $n0 witness2) (<= (x0 witness0 witness2) t7))) ; by max-bounds
(assert (or (<= $n0 witness1) (<= (x0 witness0 witness1) t7))) ; by max-bounds
(assert (or (<= $n0 witness2) (<= (x0 device0 witness2) (fold.max.6 $n0 device0)))) ; by max-bounds
(assert (or (<= $n0 witness1) (<= (x0 device0 witness1) (fold.max.6 $n0 device0)))) ; by max-bounds
(assert (or (<= $n0 witness2) (<= (x0 witness3 witness2) t13))) ; by max-bounds
(assert (or (<= $n0 witness1) (<= (x0 witness3 witness1) t13))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0 witness1) (fold.max.8 $p witness1)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0 witness1) (fold.max.8 $p witness1)))) ; by max-bounds
(assert (or (<= $p witness3) (<= (x0 witness3 witness1) (fold.max.8 $p witness1)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0 witness2) (fold.max.8 $p witness2)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0 witness2) (fold.max.8 $p witness2)))) ; by max-bounds
(assert (or (<= $p witness3) (<= (x0 witness3 witness2) (fold.max.8 $p witness2)))) ; by max-bounds
(check-sat)
(pop 1)

; max: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; max_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Bool) Real)
(declare-fun x0 () Real)
(declare-fun x1 () Real)
(declare-fun fold.max.5 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x2 (Int) Real)
(define-fun t8 () Real (ite (= x0 x1) (x2 witness0) 0.0))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p (= x0 x1)) (ite (= x0 x1) (fold.max.5 $p) 0.0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t8 (fold.max $p (= x0 x1))))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.5 $p) (x2 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (ite (= x0 x1) (x2 device0) 0.0) (fold.max $p (= x0 x1))))) ; by max-bounds
(assert (or (<= $p witness0) (<= t8 (fold.max $p (= x0 x1))))) ; by max-bounds
(assert (or (<= $p witness1) (<= (ite (= x0 x1) (x2 witness1) 0.0) (fold.max $p (= x0 x1))))) ; by max-bounds
(assert (or (<= $p device0) (<= (x2 device0) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x2 witness0) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x2 witness1) (fold.max.5 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; max_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Bool) Real)
(declare-fun x0 () Real)
(declare-fun x1 () Real)
(declare-fun fold.min.5 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x2 (Int) Real)
(define-fun t8 () Real (ite (= x0 x1) (x2 witness0) 0.0))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p (= x0 x1)) (ite (= x0 x1) (fold.min.5 $p) 0.0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t8 (fold.min $p (= x0 x1))))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.5 $p) (x2 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p (= x0 x1)) (ite (= x0 x1) (x2 device0) 0.0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p (= x0 x1)) t8))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p (= x0 x1)) (ite (= x0 x1) (x2 witness1) 0.0)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.5 $p) (x2 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.5 $p) (x2 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.5 $p) (x2 witness1)))) ; by min-bounds
(check-sat)
(pop 1)

; max_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Bool) Real)
(declare-fun x0 () Real)
(declare-fun x1 () Real)
(declare-fun fold.sum.5 (Int) Real)
(define-fun t6 () Bool (= (fold.sum $p (= x0 x1)) (ite (= x0 x1) (fold.sum.5 $p) 0.0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t6)) ; suppose that the claim fails
(assert t6) ; by ring, sum-scales
(check-sat)
(pop 1)

; max_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; max_reverse: it is never so on a device that the max over an empty dim has no value
(push 1)
(declare-fun $n1 () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(assert (not (<= $n1 0))) ; given
(assert (<= 0 $n1))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (<= $n1 0)) ; suppose that the claim fails
(check-sat)
(pop 1)

; max_reverse: it is never so on a device that the max over an empty dim has no value; output 0 is defined on each device
(push 1)
(declare-fun $n1 () Int)
(declare-fun $n0 () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(assert (not (<= $n1 0))) ; given
(assert (<= 0 $n1))
(assert (not (<= $n0 0))) ; given
(assert (<= 0 $n0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (<= $p $n1)) ; given
(assert (or (<= $n0 0) (and (not (<= $n0 0)) (or (<= $n0 0) (not (<= $n1 0))) (<= $n0 0)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; max_reverse: output 0 has the right entries
(push 1)
(declare-fun $n0 () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.any (Int Int) Bool)
(declare-fun fold.any.4 (Int Int) Bool)
(declare-fun witness0 () Int)
(declare-fun fold.any.6 (Int Int) Bool)
(define-fun t7 () Bool (fold.any.6 $n0 witness0))
(define-fun t8 () Bool (and (not (<= $p witness0)) t7))
(declare-fun witness1 () Int)
(declare-fun fold.any.8 (Int Int) Bool)
(define-fun t11 () Bool (and (not (<= $n0 witness1)) (fold.any.8 $p witness1)))
(declare-fun witness2 () Int)
(declare-fun x0 (Int Int) Bool)
(define-fun t14 () Bool (and (not (<= $n0 witness2)) (x0 witness0 witness2)))
(declare-fun witness3 () Int)
(define-fun t16 () Bool (and (not (<= $p witness3)) (x0 witness3 witness1)))
(define-fun t17 () Bool (fold.any.6 $n0 witness3))
(assert (not (<= $n0 0))) ; given
(assert (<= 0 $n0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 0)) (not (= (fold.any $p $n0) (fold.any.4 $n0 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (or (not (fold.any $p $n0)) t8)) ; by any-attained
(assert (<= 0 witness1))
(assert (or (not (fold.any.4 $n0 $p)) t11)) ; by any-attained
(assert (<= 0 witness2))
(assert (or (not t7) t14)) ; by any-attained
(assert (<= 0 witness3))
(assert (or (not (fold.any.8 $p witness1)) t16)) ; by any-attained
(assert (or (not (and (not (<= $p device0)) (fold.any.6 $n0 device0))) (fold.any $p $n0))) ; by any-bounds
(assert (or (not t8) (fold.any $p $n0))) ; by any-bounds
(assert (or (not (and (not (<= $p witness3)) t17)) (fold.any $p $n0))) ; by any-bounds
(assert (or (not (and (not (<= $n0 witness2)) (fold.any.8 $p witness2))) (fold.any.4 $n0 $p))) ; by any-bounds
(assert (or (not t11) (fold.any.4 $n0 $p))) ; by any-bounds
(assert (or (not t14) t7)) ; by any-bounds
(assert (or (not (and (not (<= $n0 witness1)) (x0 witness0 witness1))) t7)) ; by any-bounds
(assert (or (not (and (not (<= $n0 witness2)) (x0 device0 witness2))) (fold.any.6 $n0 device0))) ; by any-bounds
(assert (or (not (and (not (<= $n0 witness1)) (x0 device0 witness1))) (fold.any.6 $n0 device0))) ; by any-bounds
(assert (or (not (and (not (<= $n0 witness2)) (x0 witness3 witness2))) t17)) ; by any-bounds
(assert (or (not (and (not (<= $n0 witness1)) (x0 witness3 witness1))) t17)) ; by any-bounds
(assert (or (not (and (not (<= $p device0)) (x0 device0 witness1))) (fold.any.8 $p witness1))) ; by any-bounds
(assert (or (not (and (not (<= $p witness0)) (x0 witness0 witness1))) (fold.any.8 $p witness1))) ; by any-bounds
(assert (or (not t16) (fold.any.8 $p witness1))) ; by any-bounds
(assert (or (not (and (not (<= $p device0)) (x0 device0 witness2))) (fold.any.8 $p witness2))) ; by any-bounds
(assert (or (not (and (not (<= $p witness0)) (x0 witness0 witness2))) (fold.any.8 $p witness2))) ; by any-bounds
(assert (or (not (and (not (<= $p witness3)) (x0 witness3 witness2))) (fold.any.8 $p witness2))) ; by any-bounds
(check-sat)
(pop 1)

; max_reverse: output 0 has the right entries
(push 1)
(declare-fun $n0 () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.any (Int Int Int Int) Bool)
(declare-fun fold.any.4 (Int) Bool)
(declare-fun witness0 () Int)
(declare-fun fold.any.6 (Int Int) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t9 () Bool (fold.any.6 (length $n0 $p witness0) (offset $n0 $p witness0)))
(define-fun t10 () Bool (and (not (<= $p witness0)) t9))
(define-fun t11 () Int (+ (offset $n0 $p witness0) (length $n0 $p witness0)))
(define-fun t12 () Bool (= (offset $n0 $p witness0) 0))
(define-fun t13 () Bool (not (= (+ witness0 1) $p)))
(define-fun t14 () Int (+ (offset $n0 $p witness0) (length $n0 $p witness0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t17 () Bool (not (<= (length $n0 $p witness1) witness2)))
(define-fun t18 () Int (+ (offset $n0 $p witness1) witness2))
(define-fun t19 () Int (+ (offset $n0 $p witness1) (length $n0 $p witness1)))
(define-fun t20 () Bool (= (offset $n0 $p witness1) 0))
(define-fun t21 () Bool (not (= (+ witness1 1) $p)))
(define-fun t22 () Int (+ (offset $n0 $p witness1) (length $n0 $p witness1)))
(declare-fun x0 (Int) Bool)
(define-fun t24 () Bool (and (not (<= $n0 t18)) (x0 t18)))
(declare-fun witness3 () Int)
(define-fun t26 () Int (+ (offset $n0 $p witness0) witness3))
(define-fun t27 () Bool (and (not (<= (length $n0 $p witness0) witness3)) (x0 t26)))
(define-fun t28 () Bool (fold.any.6 (length $n0 $p device0) (offset $n0 $p device0)))
(define-fun t29 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(define-fun t30 () Bool (= (offset $n0 $p device0) 0))
(define-fun t31 () Bool (not (= (+ device0 1) $p)))
(define-fun t32 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(define-fun t33 () Bool (fold.any.6 (length $n0 $p witness1) (offset $n0 $p witness1)))
(assert (not (<= $n0 0))) ; given
(assert (<= 0 $n0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (<= $p $n0)) ; given
(assert (not (= (fold.any $p $n0 $p 0) (fold.any.4 $n0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (or (not (fold.any $p $n0 $p 0)) t10)) ; by any-attained
(assert (<= 1 (length $n0 $p witness0)))
(assert (or (<= $p witness0) (and (<= t11 $n0) (or (not (= witness0 0)) t12) (or t13 (= $n0 t11))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p witness0)))
(assert (or (<= $p witness0) (and (<= t14 $n0) (or (not (= witness0 0)) (and t12 (or (not (<= 1 $n0)) (<= 1 (length $n0 $p witness0))))) (or t13 (= $n0 t14))))) ; by chunk-bounds
(assert (<= 0 (length $n0 $p witness0)))
(assert (<= 0 witness1))
(assert (<= 0 witness2))
(assert (or (<= $n0 0) (and (not (<= $p witness1)) t17 (not (<= $n0 t18))))) ; by chunk-owner
(assert (<= 1 (length $n0 $p witness1)))
(assert (or (<= $p witness1) (and (<= t19 $n0) (or (not (= witness1 0)) t20) (or t21 (= $n0 t19))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p witness1)))
(assert (or (<= $p witness1) (and (<= t22 $n0) (or (not (= witness1 0)) (and t20 (or (not (<= 1 $n0)) (<= 1 (length $n0 $p witness1))))) (or t21 (= $n0 t22))))) ; by chunk-bounds
(assert (<= 0 (length $n0 $p witness1)))
(assert (or (not (fold.any.4 $n0)) t24)) ; by any-attained
(assert (<= 0 witness3))
(assert (or (not t9) t27)) ; by any-attained
(assert (or (not (and (not (<= $p device0)) t28)) (fold.any $p $n0 $p 0))) ; by any-bounds
(assert (<= 1 (length $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t29 $n0) (or (not (= device0 0)) t30) (or t31 (= $n0 t29))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t32 $n0) (or (not (= device0 0)) (and t30 (or (not (<= 1 $n0)) (<= 1 (length $n0 $p device0))))) (or t31 (= $n0 t32))))) ; by chunk-bounds
(assert (<= 0 (length $n0 $p device0)))
(assert (or (not t10) (fold.any $p $n0 $p 0))) ; by any-bounds
(assert (or (not (and (not (<= $p witness1)) t33)) (fold.any $p $n0 $p 0))) ; by any-bounds
(assert (or (not t24) (fold.any.4 $n0))) ; by any-bounds
(assert (or (not (and (not (<= $n0 t26)) (x0 t26))) (fold.any.4 $n0))) ; by any-bounds
(assert (or (not t27) t9)) ; by any-bounds
(assert (or (not (x0 (offset $n0 $p device0))) t28)) ; by any-bounds
(assert (or (not (and t17 (x0 t18))) t33)) ; by any-bounds
(check-sat)
(pop 1)

; max_reverse: output 0 has the right entries
(push 1)
(declare-fun $n0 () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Int Int Int) Int)
(declare-fun fold.max.4 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun fold.max.6 (Int Int) Int)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t9 () Int (fold.max.6 (length $n0 $p witness0) (offset $n0 $p witness0)))
(define-fun t10 () Int (+ (offset $n0 $p witness0) (length $n0 $p witness0)))
(define-fun t11 () Bool (= (offset $n0 $p witness0) 0))
(define-fun t12 () Bool (not (= (+ witness0 1) $p)))
(define-fun t13 () Int (+ (offset $n0 $p witness0) (length $n0 $p witness0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t16 () Bool (<= (length $n0 $p witness1) witness2))
(define-fun t17 () Int (+ (offset $n0 $p witness1) witness2))
(define-fun t18 () Int (+ (offset $n0 $p witness1) (length $n0 $p witness1)))
(define-fun t19 () Bool (= (offset $n0 $p witness1) 0))
(define-fun t20 () Bool (not (= (+ witness1 1) $p)))
(define-fun t21 () Int (+ (offset $n0 $p witness1) (length $n0 $p witness1)))
(declare-fun x0 (Int) Int)
(declare-fun witness3 () Int)
(define-fun t24 () Bool (<= (length $n0 $p witness0) witness3))
(define-fun t25 () Int (+ (offset $n0 $p witness0) witness3))
(define-fun t26 () Int (fold.max.6 (length $n0 $p device0) (offset $n0 $p device0)))
(define-fun t27 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(define-fun t28 () Bool (= (offset $n0 $p device0) 0))
(define-fun t29 () Bool (not (= (+ device0 1) $p)))
(define-fun t30 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(define-fun t31 () Int (fold.max.6 (length $n0 $p witness1) (offset $n0 $p witness1)))
(assert (not (<= $n0 0))) ; given
(assert (<= 0 $n0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (<= $p $n0)) ; given
(assert (and (not (<= $n0 0)) (not (= (fold.max $p $n0 $p 0) (fold.max.4 $n0))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p $n0 $p 0) t9))) ; by max-attained
(assert (<= 1 (length $n0 $p witness0)))
(assert (or (<= $p witness0) (and (<= t10 $n0) (or (not (= witness0 0)) t11) (or t12 (= $n0 t10))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p witness0)))
(assert (or (<= $p witness0) (and (<= t13 $n0) (or (not (= witness0 0)) (and t11 (or (not (<= 1 $n0)) (<= 1 (length $n0 $p witness0))))) (or t12 (= $n0 t13))))) ; by chunk-bounds
(assert (<= 0 (length $n0 $p witness0)))
(assert (<= 0 witness1))
(assert (<= 0 witness2))
(assert (or (<= $n0 0) (and (not (<= $p witness1)) (not t16) (not (<= $n0 t17))))) ; by chunk-owner
(assert (<= 1 (length $n0 $p witness1)))
(assert (or (<= $p witness1) (and (<= t18 $n0) (or (not (= witness1 0)) t19) (or t20 (= $n0 t18))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p witness1)))
(assert (or (<= $p witness1) (and (<= t21 $n0) (or (not (= witness1 0)) (and t19 (or (not (<= 1 $n0)) (<= 1 (length $n0 $p witness1))))) (or t20 (= $n0 t21))))) ; by chunk-bounds
(assert (<= 0 (length $n0 $p witness1)))
(assert (or (<= $n0 0) (and (not (<= $n0 t17)) (= (x0 t17) (fold.max.4 $n0))))) ; by max-attained
(assert (<= 0 witness3))
(assert (and (not t24) (= (x0 t25) t9))) ; by max-attained
(assert (or (<= $p device0) (<= t26 (fold.max $p $n0 $p 0)))) ; by max-bounds
(assert (<= 1 (length $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t27 $n0) (or (not (= device0 0)) t28) (or t29 (= $n0 t27))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t30 $n0) (or (not (= device0 0)) (and t28 (or (not (<= 1 $n0)) (<= 1 (length $n0 $p device0))))) (or t29 (= $n0 t30))))) ; by chunk-bounds
(assert (<= 0 (length $n0 $p device0)))
(assert (or (<= $p witness0) (<= t9 (fold.max $p $n0 $p 0)))) ; by max-bounds
(assert (or (<= $p witness1) (<= t31 (fold.max $p $n0 $p 0)))) ; by max-bounds
(assert (or (<= $n0 t17) (<= (x0 t17) (fold.max.4 $n0)))) ; by max-bounds
(assert (or (<= $n0 t25) (<= (x0 t25) (fold.max.4 $n0)))) ; by max-bounds
(assert (or t24 (<= (x0 t25) t9))) ; by max-bounds
(assert (<= (x0 (offset $n0 $p device0)) t26)) ; by max-bounds
(assert (or t16 (<= (x0 t17) t31))) ; by max-bounds
(check-sat)
(pop 1)

; max_reverse: output 0 has the right entries
(push 1)
(declare-fun $n0 () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Int) Int)
(declare-fun fold.max.4 (Int Int) Int)
(declare-fun witness0 () Int)
(declare-fun fold.max.6 (Int Int) Int)
(define-fun t7 () Int (fold.max.6 $n0 witness0))
(declare-fun witness1 () Int)
(declare-fun fold.max.8 (Int Int) Int)
(declare-fun witness2 () Int)
(declare-fun x0 (Int Int) Int)
(declare-fun witness3 () Int)
(define-fun t13 () Int (fold.max.6 $n0 witness3))
(assert (not (<= $n0 0))) ; given
(assert (<= 0 $n0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 0)) (not (= (fold.max $p $n0) (fold.max.4 $n0 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p $n0) t7))) ; by max-attained
(assert (<= 0 witness1))
(assert (or (<= $n0 0) (and (not (<= $n0 witness1)) (= (fold.max.4 $n0 $p) (fold.max.8 $p witness1))))) ; by max-attained
(assert (<= 0 witness2))
(assert (or (<= $n0 0) (and (not (<= $n0 witness2)) (= (x0 witness0 witness2) t7)))) ; by max-attained
(assert (<= 0 witness3))
(assert (and (not (<= $p witness3)) (= (x0 witness3 witness1) (fold.max.8 $p witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (fold.max.6 $n0 device0) (fold.max $p $n0)))) ; by max-bounds
(assert (or (<= $p witness0) (<= t7 (fold.max $p $n0)))) ; by max-bounds
(assert (or (<= $p witness3) (<= t13 (fold.max $p $n0)))) ; by max-bounds
(assert (or (<= $n0 witness2) (<= (fold.max.8 $p witness2) (fold.max.4 $n0 $p)))) ; by max-bounds
(assert (or (<= $n0 witness1) (<= (fold.max.8 $p witness1) (fold.max.4 $n0 $p)))) ; by max-bounds
(assert (or (<= $n0 witness2) (<= (x0 witness0 witness2) t7))) ; by max-bounds
(assert (or (<= $n0 witness1) (<= (x0 witness0 witness1) t7))) ; by max-bounds
(assert (or (<= $n0 witness2) (<= (x0 device0 witness2) (fold.max.6 $n0 device0)))) ; by max-bounds
(assert (or (<= $n0 witness1) (<= (x0 device0 witness1) (fold.max.6 $n0 device0)))) ; by max-bounds
(assert (or (<= $n0 witness2) (<= (x0 witness3 witness2) t13))) ; by max-bounds
(assert (or (<= $n0 witness1) (<= (x0 witness3 witness1) t13))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0 witness1) (fold.max.8 $p witness1)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0 witness1) (fold.max.8 $p witness1)))) ; by max-bounds
(assert (or (<= $p witness3) (<= (x0 witness3 witness1) (fold.max.8 $p witness1)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0 witness2) (fold.max.8 $p witness2)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0 witness2) (fold.max.8 $p witness2)))) ; by max-bounds
(assert (or (<= $p witness3) (<= (x0 witness3 witness2) (fold.max.8 $p witness2)))) ; by max-bounds
(check-sat)
(pop 1)

; max_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; mean: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n0_ () Int)
(declare-fun fold.sum.4 (Int) Real)
(declare-fun fold.sum.5 (Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $n0_ $p 0 $n0_))
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.7 (Int Int Int Real) Real)
(define-fun t9 () Real (fold.sum.7 $p $n0_ 0 (to_real $n0_)))
(define-fun t10 () Real (* t9 (inverse (to_real $p))))
(define-fun t11 () Real (* (inverse (to_real $n0_)) t6))
(define-fun t12 () Real (* (inverse (to_real $p)) t11))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $p $n0_ 0) (fold.sum.4 (* $n0_ $p)))) ; by sum-partition
(assert (<= 0 $n0_))
(assert (= (fold.sum $p $n0_ 0) t6)) ; by ring, sum-fubini
(assert (and (not (= (* $n0_ $p) 0)) (not (= t10 (* (fold.sum.4 (* $n0_ $p)) (inverse (to_real (* $n0_ $p)))))))) ; suppose that the claim fails
(assert (= t11 t9)) ; by ring, sum-fubini, sum-scales
(assert (= t10 t12)) ; by ring, sum-fubini, sum-scales
(assert (= t12 (* (fold.sum $p $n0_ 0) (inverse (to_real (* $n0_ $p)))))) ; by ring, sum-fubini
(check-sat)
(pop 1)

; mean: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun fold.sum (Int Int Real) Real)
(define-fun t4 () Real (fold.sum $p $n0 (to_real $n0)))
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.5 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (= $n0 0)) (not (= t4 (* (fold.sum.5 $n0 $p) (inverse (to_real $n0))))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (= t4 (* (fold.sum.5 $n0 $p) (inverse (to_real $n0))))) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; mean: output 0 is defined on each device
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0_ () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (= (* $n0_ $p) 0)) (= $n0_ 0))) ; suppose that the claim fails
(assert (<= 0 $n0_))
(check-sat)
(pop 1)

; mean: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; mean_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun fold.max (Int Real) Real)
(define-fun t5 () Real (fold.max $p (to_real $n0)))
(declare-fun inverse (Real) Real)
(declare-fun fold.max.6 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Real)
(define-fun t10 () Real (* (x1 witness0) (inverse (to_real $n0))))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= $n0 0)) (not (= t5 (* (fold.max.6 $p) (inverse (to_real $n0))))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t5 t10))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.6 $p) (x1 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (* (x1 device0) (inverse (to_real $n0))) t5))) ; by max-bounds
(assert (or (<= $p witness0) (<= t10 t5))) ; by max-bounds
(assert (or (<= $p witness1) (<= (* (x1 witness1) (inverse (to_real $n0))) t5))) ; by max-bounds
(assert (or (<= $p device0) (<= (x1 device0) (fold.max.6 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x1 witness0) (fold.max.6 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x1 witness1) (fold.max.6 $p)))) ; by max-bounds
(assert (or (= (to_real $n0) 0.0) (= (* (to_real $n0) (inverse (to_real $n0))) 1.0)))
(assert (or (<= $n0 0) (not (= $n0 0)))) ; the op is defined
(check-sat)
(pop 1)

; mean_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun fold.min (Int Real) Real)
(define-fun t5 () Real (fold.min $p (to_real $n0)))
(declare-fun inverse (Real) Real)
(declare-fun fold.min.6 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Real)
(define-fun t10 () Real (* (x1 witness0) (inverse (to_real $n0))))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= $n0 0)) (not (= t5 (* (fold.min.6 $p) (inverse (to_real $n0))))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t5 t10))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.6 $p) (x1 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= t5 (* (x1 device0) (inverse (to_real $n0)))))) ; by min-bounds
(assert (or (<= $p witness0) (<= t5 t10))) ; by min-bounds
(assert (or (<= $p witness1) (<= t5 (* (x1 witness1) (inverse (to_real $n0)))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.6 $p) (x1 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.6 $p) (x1 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.6 $p) (x1 witness1)))) ; by min-bounds
(assert (or (= (to_real $n0) 0.0) (= (* (to_real $n0) (inverse (to_real $n0))) 1.0)))
(assert (or (<= $n0 0) (not (= $n0 0)))) ; the op is defined
(check-sat)
(pop 1)

; mean_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun $n1 () Int)
(define-fun t4 () Real (fold.sum $p (to_real $n1)))
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.5 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t4 (* (fold.sum.5 $p) (inverse (to_real $n1)))))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (= t4 (* (fold.sum.5 $p) (inverse (to_real $n1))))) ; by ring, sum-scales
(check-sat)
(pop 1)

; mean_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; mean_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $n0_ () Int)
(declare-fun fold.sum.4 (Int) Real)
(declare-fun fold.sum.5 (Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $n0_ $p 0 $n0_))
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.7 (Int Int Int Real) Real)
(define-fun t9 () Real (fold.sum.7 $p $n0_ 0 (to_real $n0_)))
(define-fun t10 () Real (* t9 (inverse (to_real $p))))
(define-fun t11 () Real (* (inverse (to_real $n0_)) t6))
(define-fun t12 () Real (* (inverse (to_real $p)) t11))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $p $n0_ 0) (fold.sum.4 (* $n0_ $p)))) ; by sum-partition
(assert (<= 0 $n0_))
(assert (= (fold.sum $p $n0_ 0) t6)) ; by ring, sum-fubini
(assert (and (not (= (* $n0_ $p) 0)) (not (= t10 (* (fold.sum.4 (* $n0_ $p)) (inverse (to_real (* $n0_ $p)))))))) ; suppose that the claim fails
(assert (= t11 t9)) ; by ring, sum-fubini, sum-scales
(assert (= t10 t12)) ; by ring, sum-fubini, sum-scales
(assert (= t12 (* (fold.sum $p $n0_ 0) (inverse (to_real (* $n0_ $p)))))) ; by ring, sum-fubini
(check-sat)
(pop 1)

; mean_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun fold.sum (Int Int Real) Real)
(define-fun t4 () Real (fold.sum $p $n0 (to_real $n0)))
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.5 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (= $n0 0)) (not (= t4 (* (fold.sum.5 $n0 $p) (inverse (to_real $n0))))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (= t4 (* (fold.sum.5 $n0 $p) (inverse (to_real $n0))))) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; mean_reverse: output 0 is defined on each device
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0_ () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (= (* $n0_ $p) 0)) (= $n0_ 0))) ; suppose that the claim fails
(assert (<= 0 $n0_))
(check-sat)
(pop 1)

; mean_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; multiply: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Int)
(declare-fun x0 () Int)
(declare-fun fold.sum.4 (Int) Int)
(define-fun t5 () Bool (= (fold.sum $p x0) (* (fold.sum.4 $p) x0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t5)) ; suppose that the claim fails
(assert t5) ; by ring, sum-scales
(check-sat)
(pop 1)

; multiply: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; multiply_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(declare-fun fold.sum.5 (Int Int) Real)
(declare-fun fold.sum.6 (Int Int Int Int Int) Real)
(define-fun t7 () Real (fold.sum.6 $p $n0 $n1 $p 0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0 $p $n1 0) (fold.sum.5 $n0 $n1))) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert (not (= t7 (fold.sum.5 $n0 $n1)))) ; suppose that the claim fails
(assert (= t7 (fold.sum $n0 $p $n1 0))) ; by ring, sum-fubini
(check-sat)
(pop 1)

; multiply_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int) Real)
(define-fun t5 () Bool (= (fold.sum $p $n0) (fold.sum.4 $n0 $p)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t5)) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert t5) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; multiply_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int) Real)
(define-fun t5 () Bool (= (fold.sum $p $n0 $p 0) (fold.sum.4 $n0)))
(declare-fun fold.sum.5 (Int Int Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t5) ; by sum-partition
(assert (<= 0 $n0))
(assert (= (fold.sum $p $n0 $p 0) (fold.sum.5 $p $n0 $p 0))) ; by ring
(assert (not t5)) ; suppose that the claim fails
(check-sat)
(pop 1)

; multiply_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun x1 () Real)
(declare-fun fold.sum.4 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p x1) (* (fold.sum.4 $p) x1)))) ; suppose that the claim fails
(assert (= (* x1 (fold.sum.4 $p)) (fold.sum $p x1))) ; by ring, sum-scales
(check-sat)
(pop 1)

; multiply_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int) Real)
(define-fun t5 () Bool (= (fold.sum $p $n0 $p 0) (fold.sum.4 $n0 0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t5) ; by sum-partition
(assert (<= 0 $n0))
(assert (not t5)) ; suppose that the claim fails
(check-sat)
(pop 1)

; multiply_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun $n0 () Int)
(declare-fun fold.sum.5 (Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $n1 $p $n0 0))
(declare-fun fold.sum.6 (Int Int Int Int Int) Real)
(define-fun t8 () Real (fold.sum.6 $p $n1 $n0 $p 0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n1 $n0) t6)) ; by sum-partition
(assert (<= 0 $n1))
(assert (<= 0 $n0))
(assert (not (= t8 (fold.sum $n1 $n0)))) ; suppose that the claim fails
(assert (= t8 t6)) ; by ring, sum-fubini
(check-sat)
(pop 1)

; multiply_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int) Real)
(define-fun t5 () Bool (= (fold.sum $p $n0) (fold.sum.4 $n0 $p)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t5)) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert t5) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; multiply_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int) Real)
(define-fun t5 () Bool (= (fold.sum $p $n0 $p 0) (fold.sum.4 $n0)))
(declare-fun fold.sum.5 (Int Int Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t5) ; by sum-partition
(assert (<= 0 $n0))
(assert (= (fold.sum.5 $p $n0 $p 0) (fold.sum $p $n0 $p 0))) ; by ring
(assert (not t5)) ; suppose that the claim fails
(check-sat)
(pop 1)

; multiply_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun x1 () Real)
(declare-fun fold.sum.4 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p x1) (* (fold.sum.4 $p) x1)))) ; suppose that the claim fails
(assert (= (* x1 (fold.sum.4 $p)) (fold.sum $p x1))) ; by ring, sum-scales
(check-sat)
(pop 1)

; multiply_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0 0) (fold.sum.4 $p $n0 $p 0))) ; by sum-partition
(assert (<= 0 $n0))
(assert (not (= (fold.sum.4 $p $n0 $p 0) (fold.sum $n0 0)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; multiply_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; multiply_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Int)
(declare-fun x0 () Int)
(declare-fun fold.sum.4 (Int) Int)
(define-fun t5 () Bool (= (fold.sum $p x0) (* (fold.sum.4 $p) x0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t5)) ; suppose that the claim fails
(assert t5) ; by ring, sum-scales
(check-sat)
(pop 1)

; multiply_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; neg: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.max (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t6 () Real (* (- 1.0) (x0 witness0)))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) (* (- 1.0) (fold.max $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) t6))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (fold.min $p) (* (- 1.0) (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) t6))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (* (- 1.0) (x0 witness1))))) ; by min-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max $p)))) ; by max-bounds
(check-sat)
(pop 1)

; neg: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Int)
(declare-fun fold.sum.3 (Int) Int)
(define-fun t4 () Bool (= (fold.sum $p (- 1)) (* (- 1) (fold.sum.3 $p))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t4)) ; suppose that the claim fails
(assert t4) ; by ring, sum-scales
(check-sat)
(pop 1)

; neg: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; neg_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.max (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t6 () Real (* (- 1.0) (x0 witness0)))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) (* (- 1.0) (fold.max $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) t6))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (fold.min $p) (* (- 1.0) (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) t6))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (* (- 1.0) (x0 witness1))))) ; by min-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max $p)))) ; by max-bounds
(check-sat)
(pop 1)

; neg_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun fold.sum.3 (Int) Real)
(define-fun t4 () Real (* (- 1.0) (fold.sum.3 $p)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p) t4))) ; suppose that the claim fails
(assert (= t4 (fold.sum $p))) ; by ring, sum-scales
(check-sat)
(pop 1)

; neg_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; neg_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.max (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t6 () Real (* (- 1.0) (x0 witness0)))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) (* (- 1.0) (fold.max $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) t6))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (fold.min $p) (* (- 1.0) (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) t6))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (* (- 1.0) (x0 witness1))))) ; by min-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max $p)))) ; by max-bounds
(check-sat)
(pop 1)

; neg_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Int)
(declare-fun fold.sum.3 (Int) Int)
(define-fun t4 () Bool (= (fold.sum $p (- 1)) (* (- 1) (fold.sum.3 $p))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t4)) ; suppose that the claim fails
(assert t4) ; by ring, sum-scales
(check-sat)
(pop 1)

; neg_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; relu: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fold.max.3 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t6 () Real (ite (>= (x0 witness0) 0.0) (x0 witness0) 0.0))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p) (ite (>= (fold.max.3 $p) 0.0) (fold.max.3 $p) 0.0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t6 (fold.max $p)))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.3 $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (ite (>= (x0 device0) 0.0) (x0 device0) 0.0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= t6 (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (ite (>= (x0 witness1) 0.0) (x0 witness1) 0.0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.3 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.3 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.3 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; relu: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.min.3 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t6 () Real (ite (>= (x0 witness0) 0.0) (x0 witness0) 0.0))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) (ite (>= (fold.min.3 $p) 0.0) (fold.min.3 $p) 0.0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t6 (fold.min $p)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.3 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (ite (>= (x0 device0) 0.0) (x0 device0) 0.0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) t6))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (ite (>= (x0 witness1) 0.0) (x0 witness1) 0.0)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.3 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.3 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.3 $p) (x0 witness1)))) ; by min-bounds
(check-sat)
(pop 1)

; relu: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; relu_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Bool) Real)
(declare-fun x0 () Real)
(declare-fun fold.max.4 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Real)
(define-fun t7 () Real (ite (< 0.0 x0) (x1 witness0) 0.0))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p (< 0.0 x0)) (ite (< 0.0 x0) (fold.max.4 $p) 0.0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t7 (fold.max $p (< 0.0 x0))))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.4 $p) (x1 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (ite (< 0.0 x0) (x1 device0) 0.0) (fold.max $p (< 0.0 x0))))) ; by max-bounds
(assert (or (<= $p witness0) (<= t7 (fold.max $p (< 0.0 x0))))) ; by max-bounds
(assert (or (<= $p witness1) (<= (ite (< 0.0 x0) (x1 witness1) 0.0) (fold.max $p (< 0.0 x0))))) ; by max-bounds
(assert (or (<= $p device0) (<= (x1 device0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x1 witness0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x1 witness1) (fold.max.4 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; relu_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Bool) Real)
(declare-fun x0 () Real)
(declare-fun fold.min.4 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Real)
(define-fun t7 () Real (ite (< 0.0 x0) (x1 witness0) 0.0))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p (< 0.0 x0)) (ite (< 0.0 x0) (fold.min.4 $p) 0.0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t7 (fold.min $p (< 0.0 x0))))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.4 $p) (x1 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p (< 0.0 x0)) (ite (< 0.0 x0) (x1 device0) 0.0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p (< 0.0 x0)) t7))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p (< 0.0 x0)) (ite (< 0.0 x0) (x1 witness1) 0.0)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.4 $p) (x1 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.4 $p) (x1 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.4 $p) (x1 witness1)))) ; by min-bounds
(check-sat)
(pop 1)

; relu_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Bool) Real)
(declare-fun x0 () Real)
(declare-fun fold.sum.4 (Int) Real)
(define-fun t5 () Bool (= (fold.sum $p (< 0.0 x0)) (ite (< 0.0 x0) (fold.sum.4 $p) 0.0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t5)) ; suppose that the claim fails
(assert t5) ; by ring, sum-scales
(check-sat)
(pop 1)

; relu_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; relu_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fold.max.3 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t6 () Real (ite (>= (x0 witness0) 0.0) (x0 witness0) 0.0))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p) (ite (>= (fold.max.3 $p) 0.0) (fold.max.3 $p) 0.0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t6 (fold.max $p)))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.3 $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (ite (>= (x0 device0) 0.0) (x0 device0) 0.0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= t6 (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (ite (>= (x0 witness1) 0.0) (x0 witness1) 0.0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.3 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.3 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.3 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; relu_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.min.3 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t6 () Real (ite (>= (x0 witness0) 0.0) (x0 witness0) 0.0))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) (ite (>= (fold.min.3 $p) 0.0) (fold.min.3 $p) 0.0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t6 (fold.min $p)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.3 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (ite (>= (x0 device0) 0.0) (x0 device0) 0.0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) t6))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (ite (>= (x0 witness1) 0.0) (x0 witness1) 0.0)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.3 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.3 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.3 $p) (x0 witness1)))) ; by min-bounds
(check-sat)
(pop 1)

; relu_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; reshape: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; reshape_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; reshape_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; rms_norm: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int) Real)
(declare-fun $n1 () Real)
(define-fun t7 () Real (+ (* (fold.sum $n0) (inverse (to_real $n0))) $n1))
(declare-fun fn.sqrt (Real) Real)
(declare-fun fold.sum.8 (Int Real Int) Real)
(declare-fun x0 (Int) Real)
(define-fun t11 () Real (* (x0 index0) (inverse (fn.sqrt t7))))
(define-fun t12 () Real (fold.sum.8 $p t11 index0))
(declare-fun fold.sum.10 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= $n0 0)) (<= 0.0 t7) (not (= (fn.sqrt t7) 0.0)) (not (= t12 (* t11 (fold.sum.10 $p index0)))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= t12 (* (inverse (fn.sqrt t7)) (* (fold.sum.10 $p index0) (x0 index0))))) ; by ring, sum-scales
(check-sat)
(pop 1)

; rms_norm: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; rms_norm_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int) Real)
(declare-fun $n1 () Real)
(define-fun t7 () Real (+ (* (fold.sum $n0) (inverse (to_real $n0))) $n1))
(declare-fun fn.sqrt (Real) Real)
(define-fun t9 () Bool (not (= (fn.sqrt t7) 0.0)))
(declare-fun fold.sum.8 (Int Int Real Int Real Real) Real)
(declare-fun x0 (Int) Real)
(define-fun t12 () Real (* (x0 index0) (inverse (fn.sqrt t7))))
(define-fun t13 () Real (fold.sum.8 $p index0 t12 $n0 (fn.sqrt t7) (to_real $n0)))
(declare-fun fold.sum.10 (Int Int) Real)
(declare-fun fold.sum.11 (Int Int Real) Real)
(define-fun t16 () Real (fold.sum.11 $n0 $p (fn.sqrt t7)))
(declare-fun fold.sum.12 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= $n0 0)) (<= 0.0 t7) t9 (or (<= $n0 0) (and (not (= $n0 0)) (<= 0.0 t7) t9)) (not (= t13 (* (+ (fold.sum.10 $p index0) (* (- 1.0) (* t12 (* t16 (inverse (to_real $n0)))))) (inverse (fn.sqrt t7))))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= t13 (+ (* (- 1.0) (* (* (inverse (fn.sqrt t7)) (* (inverse (fn.sqrt t7)) (inverse (fn.sqrt t7)))) (* (fold.sum.12 $n0 $p) (* (inverse (to_real $n0)) (x0 index0))))) (* (inverse (fn.sqrt t7)) (fold.sum.10 $p index0))))) ; by ring, sum-distributes, sum-fubini, sum-scales
(assert (= t16 (* (inverse (fn.sqrt t7)) (fold.sum.12 $n0 $p)))) ; by ring, sum-scales
(check-sat)
(pop 1)

; rms_norm_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.all (Int Bool Int Real Real) Bool)
(declare-fun $n0 () Int)
(declare-fun $n2 () Real)
(declare-fun fold.sum (Int Int Int Int Real Real) Real)
(define-fun t8 () Real (fold.sum $p $n0 index0 $n1 (to_real $n1) $n2))
(declare-fun fold.sum.8 (Int Int Int Int Real Real) Real)
(define-fun t10 () Real (fold.sum.8 $n0 $p index0 $n1 (to_real $n1) $n2))
(declare-fun fold.sum.9 (Int Int Int Int Real Real) Real)
(define-fun t12 () Real (fold.sum.9 $n0 index0 $p $n1 (to_real $n1) $n2))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) (fold.all $n0 (not (= $n1 0)) $n1 (to_real $n1) $n2) (not (= t8 t10)))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (= t12 t8)) ; by ring, sum-fubini, sum-scales
(assert (= t10 t12)) ; by ring
(check-sat)
(pop 1)

; rms_norm_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int Int Int Real Real) Real)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun $n1 () Int)
(declare-fun $n2 () Real)
(define-fun t7 () Real (fold.sum $p $n0 $p 0 index0 $n1 (to_real $n1) $n2))
(declare-fun fold.sum.7 (Int Int Int Real Real) Real)
(define-fun t9 () Bool (= t7 (fold.sum.7 $n0 index0 $n1 (to_real $n1) $n2)))
(declare-fun fold.sum.8 (Int Int Int Int Int Real Real Int) Real)
(declare-fun fold.all (Int Bool Int Real Real) Bool)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t9) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (<= 0 $n1))
(assert (= t7 (fold.sum.8 $p $n0 $p $n1 0 (to_real $n1) $n2 index0))) ; by ring
(assert (and (not (<= $n1 index0)) (fold.all $n0 (not (= $n1 0)) $n1 (to_real $n1) $n2) (not t9))) ; suppose that the claim fails
(check-sat)
(pop 1)

; rms_norm_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int) Real)
(declare-fun $n1 () Real)
(define-fun t7 () Real (+ (* (fold.sum $n0) (inverse (to_real $n0))) $n1))
(declare-fun fn.sqrt (Real) Real)
(declare-fun fold.sum.8 (Int Int Real) Real)
(declare-fun x0 (Int) Real)
(define-fun t11 () Real (* (x0 index0) (inverse (fn.sqrt t7))))
(define-fun t12 () Real (fold.sum.8 $p index0 t11))
(declare-fun fold.sum.10 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= $n0 0)) (<= 0.0 t7) (not (= (fn.sqrt t7) 0.0)) (not (= t12 (* (fold.sum.10 $p index0) t11))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= (* (inverse (fn.sqrt t7)) (* (fold.sum.10 $p index0) (x0 index0))) t12)) ; by ring, sum-scales
(check-sat)
(pop 1)

; rms_norm_grad: output 1 is defined on each device
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n1 () Int)
(declare-fun index0 () Int)
(declare-fun fold.all (Int Bool Int Real Real) Bool)
(declare-fun $n0 () Int)
(declare-fun $n2 () Real)
(define-fun t7 () Bool (fold.all $n0 (not (= $n1 0)) $n1 (to_real $n1) $n2))
(declare-fun fold.all.7 (Int Bool Int Int Real Real) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t11 () Bool (fold.all.7 (length $n0 $p device0) (not (= $n1 0)) $n1 (offset $n0 $p device0) (to_real $n1) $n2))
(define-fun t12 () Int (+ (length $n0 $p device0) (offset $n0 $p device0)))
(declare-fun witness0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Int) Real)
(define-fun t16 () Int (+ witness0 (offset $n0 $p device0)))
(define-fun t17 () Real (+ (* (fold.sum $n1 t16) (inverse (to_real $n1))) $n2))
(declare-fun fn.sqrt (Real) Real)
(define-fun t19 () Bool (not (and (not (= $n1 0)) (<= 0.0 t17) (not (= (fn.sqrt t17) 0.0)))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n1 index0)) t7 (not t11))) ; suppose that the claim fails
(assert (<= 0 $n1))
(assert (<= 0 index0))
(assert (<= 0 $n0))
(assert (<= 0 (length $n0 $p device0)))
(assert (or (<= $p device0) (and (<= t12 $n0) (or (not (= device0 0)) (and (= (offset $n0 $p device0) 0) (or (not (<= 1 $n0)) (<= 1 (length $n0 $p device0))))) (or (not (= (+ device0 1) $p)) (= $n0 t12))))) ; by chunk-bounds
(assert (<= 0 (offset $n0 $p device0)))
(assert (<= 0 witness0))
(assert (or t11 (and (not (<= (length $n0 $p device0) witness0)) t19))) ; by all-attained
(assert (or (not (and (not (<= $n0 t16)) t19)) (not t7))) ; by all-bounds
(check-sat)
(pop 1)

; rms_norm_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; rms_norm_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int) Real)
(declare-fun $n1 () Real)
(define-fun t7 () Real (+ (* (fold.sum $n0) (inverse (to_real $n0))) $n1))
(declare-fun fn.sqrt (Real) Real)
(declare-fun fold.sum.8 (Int Real Int) Real)
(declare-fun x0 (Int) Real)
(define-fun t11 () Real (* (x0 index0) (inverse (fn.sqrt t7))))
(define-fun t12 () Real (fold.sum.8 $p t11 index0))
(declare-fun fold.sum.10 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= $n0 0)) (<= 0.0 t7) (not (= (fn.sqrt t7) 0.0)) (not (= t12 (* t11 (fold.sum.10 $p index0)))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= t12 (* (inverse (fn.sqrt t7)) (* (fold.sum.10 $p index0) (x0 index0))))) ; by ring, sum-scales
(check-sat)
(pop 1)

; rms_norm_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; scale: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Real) Real)
(declare-fun $n2 () Real)
(declare-fun fold.max.4 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p $n2) (+ (fold.max.4 $p) $n2)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p $n2) (+ (x0 witness0) $n2)))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.4 $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (+ (x0 device0) $n2) (fold.max $p $n2)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (+ (x0 witness0) $n2) (fold.max $p $n2)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ (x0 witness1) $n2) (fold.max $p $n2)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.4 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; scale: output 0 has the right entries
(push 1)
(declare-fun $n0 () Real)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Real) Real)
(declare-fun fold.max (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= 0.0 $n0))) ; given
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p $n0) (* (fold.max $p) $n0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p $n0) (* (x0 witness0) $n0)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (fold.min $p $n0) (* (x0 device0) $n0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p $n0) (* (x0 witness0) $n0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p $n0) (* (x0 witness1) $n0)))) ; by min-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max $p)))) ; by max-bounds
(check-sat)
(pop 1)

; scale: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Real) Real)
(declare-fun $n2 () Real)
(declare-fun fold.min.4 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p $n2) (+ (fold.min.4 $p) $n2)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p $n2) (+ (x0 witness0) $n2)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.4 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p $n2) (+ (x0 device0) $n2)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p $n2) (+ (x0 witness0) $n2)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p $n2) (+ (x0 witness1) $n2)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.4 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.4 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.4 $p) (x0 witness1)))) ; by min-bounds
(check-sat)
(pop 1)

; scale: output 0 has the right entries
(push 1)
(declare-fun $n0 () Real)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun fold.sum.4 (Int) Real)
(assert (= $n0 0.0)) ; given
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p $n0) (+ (fold.sum.4 $p) $n0)))) ; suppose that the claim fails
(assert (= (+ (fold.sum.4 $p) (* $n0 (to_real $p))) (fold.sum $p $n0))) ; by ring, sum-constant, sum-distributes, sum-scales
(check-sat)
(pop 1)

; scale: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun $n2 () Real)
(declare-fun fold.sum.4 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p $n2) (* (fold.sum.4 $p) $n2)))) ; suppose that the claim fails
(assert (= (fold.sum $p $n2) (* $n2 (fold.sum.4 $p)))) ; by ring, sum-scales
(check-sat)
(pop 1)

; scale: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; scale_grad: output 0 has the right entries
(push 1)
(declare-fun $n0 () Real)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Real) Real)
(declare-fun fold.max.4 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (<= 0.0 $n0)) ; given
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p $n0) (* (fold.max.4 $p) $n0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p $n0) (* (x0 witness0) $n0)))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.4 $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (* (x0 device0) $n0) (fold.max $p $n0)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (* (x0 witness0) $n0) (fold.max $p $n0)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (* (x0 witness1) $n0) (fold.max $p $n0)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.4 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; scale_grad: output 0 has the right entries
(push 1)
(declare-fun $n0 () Real)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Real) Real)
(declare-fun fold.max (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= 0.0 $n0))) ; given
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p $n0) (* (fold.max $p) $n0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p $n0) (* (x0 witness0) $n0)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (fold.min $p $n0) (* (x0 device0) $n0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p $n0) (* (x0 witness0) $n0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p $n0) (* (x0 witness1) $n0)))) ; by min-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max $p)))) ; by max-bounds
(check-sat)
(pop 1)

; scale_grad: output 0 has the right entries
(push 1)
(declare-fun $n0 () Real)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Real) Real)
(declare-fun fold.min.4 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (<= 0.0 $n0)) ; given
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p $n0) (* (fold.min.4 $p) $n0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p $n0) (* (x0 witness0) $n0)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.4 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p $n0) (* (x0 device0) $n0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p $n0) (* (x0 witness0) $n0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p $n0) (* (x0 witness1) $n0)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.4 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.4 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.4 $p) (x0 witness1)))) ; by min-bounds
(check-sat)
(pop 1)

; scale_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun $n2 () Real)
(declare-fun fold.sum.4 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p $n2) (* (fold.sum.4 $p) $n2)))) ; suppose that the claim fails
(assert (= (fold.sum $p $n2) (* $n2 (fold.sum.4 $p)))) ; by ring, sum-scales
(check-sat)
(pop 1)

; scale_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; scale_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Real) Real)
(declare-fun $n2 () Real)
(declare-fun fold.max.4 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p $n2) (+ (fold.max.4 $p) $n2)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p $n2) (+ (x0 witness0) $n2)))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.4 $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (+ (x0 device0) $n2) (fold.max $p $n2)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (+ (x0 witness0) $n2) (fold.max $p $n2)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ (x0 witness1) $n2) (fold.max $p $n2)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.4 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; scale_reverse: output 0 has the right entries
(push 1)
(declare-fun $n0 () Real)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Real) Real)
(declare-fun fold.max (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= 0.0 $n0))) ; given
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p $n0) (* (fold.max $p) $n0)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p $n0) (* (x0 witness0) $n0)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (fold.min $p $n0) (* (x0 device0) $n0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p $n0) (* (x0 witness0) $n0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p $n0) (* (x0 witness1) $n0)))) ; by min-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max $p)))) ; by max-bounds
(check-sat)
(pop 1)

; scale_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Real) Real)
(declare-fun $n2 () Real)
(declare-fun fold.min.4 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p $n2) (+ (fold.min.4 $p) $n2)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p $n2) (+ (x0 witness0) $n2)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.4 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p $n2) (+ (x0 device0) $n2)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p $n2) (+ (x0 witness0) $n2)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p $n2) (+ (x0 witness1) $n2)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.4 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.4 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.4 $p) (x0 witness1)))) ; by min-bounds
(check-sat)
(pop 1)

; scale_reverse: output 0 has the right entries
(push 1)
(declare-fun $n0 () Real)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun fold.sum.4 (Int) Real)
(assert (= $n0 0.0)) ; given
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p $n0) (+ (fold.sum.4 $p) $n0)))) ; suppose that the claim fails
(assert (= (+ (fold.sum.4 $p) (* $n0 (to_real $p))) (fold.sum $p $n0))) ; by ring, sum-constant, sum-distributes, sum-scales
(check-sat)
(pop 1)

; scale_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun $n2 () Real)
(declare-fun fold.sum.4 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p $n2) (* (fold.sum.4 $p) $n2)))) ; suppose that the claim fails
(assert (= (fold.sum $p $n2) (* $n2 (fold.sum.4 $p)))) ; by ring, sum-scales
(check-sat)
(pop 1)

; scale_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; sigmoid: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fn.sigmoid (Real) Real)
(declare-fun fold.max.4 (Int) Real)
(define-fun t5 () Real (fn.sigmoid (fold.max.4 $p)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t8 () Real (fn.sigmoid (x0 witness0)))
(declare-fun witness1 () Int)
(define-fun t10 () Real (fn.sigmoid (x0 device0)))
(define-fun t11 () Real (fn.sigmoid (x0 witness1)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p) t5))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p) t8))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.4 $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= t10 (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= t8 (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= t11 (fold.max $p)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.4 $p)))) ; by max-bounds
(assert (or (not (< (fold.max.4 $p) (x0 witness0))) (< t5 t8))) ; sigmoid is monotone
(assert (or (not (< (fold.max.4 $p) (x0 device0))) (< t5 t10))) ; sigmoid is monotone
(assert (or (not (< (fold.max.4 $p) (x0 witness1))) (< t5 t11))) ; sigmoid is monotone
(assert (or (not (< (x0 witness0) (fold.max.4 $p))) (< t8 t5))) ; sigmoid is monotone
(assert (or (not (< (x0 witness0) (x0 device0))) (< t8 t10))) ; sigmoid is monotone
(assert (or (not (< (x0 witness0) (x0 witness1))) (< t8 t11))) ; sigmoid is monotone
(assert (or (not (< (x0 device0) (fold.max.4 $p))) (< t10 t5))) ; sigmoid is monotone
(assert (or (not (< (x0 device0) (x0 witness0))) (< t10 t8))) ; sigmoid is monotone
(assert (or (not (< (x0 device0) (x0 witness1))) (< t10 t11))) ; sigmoid is monotone
(assert (or (not (< (x0 witness1) (fold.max.4 $p))) (< t11 t5))) ; sigmoid is monotone
(assert (or (not (< (x0 witness1) (x0 witness0))) (< t11 t8))) ; sigmoid is monotone
(assert (or (not (< (x0 witness1) (x0 device0))) (< t11 t10))) ; sigmoid is monotone
(check-sat)
(pop 1)

; sigmoid: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fn.sigmoid (Real) Real)
(declare-fun fold.min.4 (Int) Real)
(define-fun t5 () Real (fn.sigmoid (fold.min.4 $p)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t8 () Real (fn.sigmoid (x0 witness0)))
(declare-fun witness1 () Int)
(define-fun t10 () Real (fn.sigmoid (x0 device0)))
(define-fun t11 () Real (fn.sigmoid (x0 witness1)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) t5))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) t8))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.4 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) t10))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) t8))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) t11))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.4 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.4 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.4 $p) (x0 witness1)))) ; by min-bounds
(assert (or (not (< (fold.min.4 $p) (x0 witness0))) (< t5 t8))) ; sigmoid is monotone
(assert (or (not (< (fold.min.4 $p) (x0 device0))) (< t5 t10))) ; sigmoid is monotone
(assert (or (not (< (fold.min.4 $p) (x0 witness1))) (< t5 t11))) ; sigmoid is monotone
(assert (or (not (< (x0 witness0) (fold.min.4 $p))) (< t8 t5))) ; sigmoid is monotone
(assert (or (not (< (x0 witness0) (x0 device0))) (< t8 t10))) ; sigmoid is monotone
(assert (or (not (< (x0 witness0) (x0 witness1))) (< t8 t11))) ; sigmoid is monotone
(assert (or (not (< (x0 device0) (fold.min.4 $p))) (< t10 t5))) ; sigmoid is monotone
(assert (or (not (< (x0 device0) (x0 witness0))) (< t10 t8))) ; sigmoid is monotone
(assert (or (not (< (x0 device0) (x0 witness1))) (< t10 t11))) ; sigmoid is monotone
(assert (or (not (< (x0 witness1) (fold.min.4 $p))) (< t11 t5))) ; sigmoid is monotone
(assert (or (not (< (x0 witness1) (x0 witness0))) (< t11 t8))) ; sigmoid is monotone
(assert (or (not (< (x0 witness1) (x0 device0))) (< t11 t10))) ; sigmoid is monotone
(check-sat)
(pop 1)

; sigmoid: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; sigmoid_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real Real) Real)
(declare-fun x1 () Real)
(define-fun t4 () Real (fold.sum $p x1 (+ 1.0 (* (- 1.0) x1))))
(declare-fun fold.sum.4 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t4 (* (* (fold.sum.4 $p) x1) (+ 1.0 (* (- 1.0) x1)))))) ; suppose that the claim fails
(assert (= (+ (* x1 (fold.sum.4 $p)) (* (- 1.0) (* x1 (* x1 (fold.sum.4 $p))))) t4)) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; sigmoid_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; sigmoid_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fn.sigmoid (Real) Real)
(declare-fun fold.max.4 (Int) Real)
(define-fun t5 () Real (fn.sigmoid (fold.max.4 $p)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t8 () Real (fn.sigmoid (x0 witness0)))
(declare-fun witness1 () Int)
(define-fun t10 () Real (fn.sigmoid (x0 device0)))
(define-fun t11 () Real (fn.sigmoid (x0 witness1)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p) t5))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p) t8))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.4 $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= t10 (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= t8 (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= t11 (fold.max $p)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.4 $p)))) ; by max-bounds
(assert (or (not (< (fold.max.4 $p) (x0 witness0))) (< t5 t8))) ; sigmoid is monotone
(assert (or (not (< (fold.max.4 $p) (x0 device0))) (< t5 t10))) ; sigmoid is monotone
(assert (or (not (< (fold.max.4 $p) (x0 witness1))) (< t5 t11))) ; sigmoid is monotone
(assert (or (not (< (x0 witness0) (fold.max.4 $p))) (< t8 t5))) ; sigmoid is monotone
(assert (or (not (< (x0 witness0) (x0 device0))) (< t8 t10))) ; sigmoid is monotone
(assert (or (not (< (x0 witness0) (x0 witness1))) (< t8 t11))) ; sigmoid is monotone
(assert (or (not (< (x0 device0) (fold.max.4 $p))) (< t10 t5))) ; sigmoid is monotone
(assert (or (not (< (x0 device0) (x0 witness0))) (< t10 t8))) ; sigmoid is monotone
(assert (or (not (< (x0 device0) (x0 witness1))) (< t10 t11))) ; sigmoid is monotone
(assert (or (not (< (x0 witness1) (fold.max.4 $p))) (< t11 t5))) ; sigmoid is monotone
(assert (or (not (< (x0 witness1) (x0 witness0))) (< t11 t8))) ; sigmoid is monotone
(assert (or (not (< (x0 witness1) (x0 device0))) (< t11 t10))) ; sigmoid is monotone
(check-sat)
(pop 1)

; sigmoid_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fn.sigmoid (Real) Real)
(declare-fun fold.min.4 (Int) Real)
(define-fun t5 () Real (fn.sigmoid (fold.min.4 $p)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t8 () Real (fn.sigmoid (x0 witness0)))
(declare-fun witness1 () Int)
(define-fun t10 () Real (fn.sigmoid (x0 device0)))
(define-fun t11 () Real (fn.sigmoid (x0 witness1)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) t5))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) t8))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.4 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) t10))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) t8))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) t11))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.4 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.4 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.4 $p) (x0 witness1)))) ; by min-bounds
(assert (or (not (< (fold.min.4 $p) (x0 witness0))) (< t5 t8))) ; sigmoid is monotone
(assert (or (not (< (fold.min.4 $p) (x0 device0))) (< t5 t10))) ; sigmoid is monotone
(assert (or (not (< (fold.min.4 $p) (x0 witness1))) (< t5 t11))) ; sigmoid is monotone
(assert (or (not (< (x0 witness0) (fold.min.4 $p))) (< t8 t5))) ; sigmoid is monotone
(assert (or (not (< (x0 witness0) (x0 device0))) (< t8 t10))) ; sigmoid is monotone
(assert (or (not (< (x0 witness0) (x0 witness1))) (< t8 t11))) ; sigmoid is monotone
(assert (or (not (< (x0 device0) (fold.min.4 $p))) (< t10 t5))) ; sigmoid is monotone
(assert (or (not (< (x0 device0) (x0 witness0))) (< t10 t8))) ; sigmoid is monotone
(assert (or (not (< (x0 device0) (x0 witness1))) (< t10 t11))) ; sigmoid is monotone
(assert (or (not (< (x0 witness1) (fold.min.4 $p))) (< t11 t5))) ; sigmoid is monotone
(assert (or (not (< (x0 witness1) (x0 witness0))) (< t11 t8))) ; sigmoid is monotone
(assert (or (not (< (x0 witness1) (x0 device0))) (< t11 t10))) ; sigmoid is monotone
(check-sat)
(pop 1)

; sigmoid_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; silu: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; silu_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun fn.sigmoid (Real) Real)
(declare-fun x1 () Real)
(define-fun t5 () Real (* (fn.sigmoid x1) (+ 1.0 (* x1 (+ 1.0 (* (- 1.0) (fn.sigmoid x1)))))))
(declare-fun fold.sum.5 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p t5) (* (fold.sum.5 $p) t5)))) ; suppose that the claim fails
(assert (= (+ (* (fn.sigmoid x1) (fold.sum.5 $p)) (+ (* (- 1.0) (* (* (fn.sigmoid x1) (fn.sigmoid x1)) (* x1 (fold.sum.5 $p)))) (* (fn.sigmoid x1) (* x1 (fold.sum.5 $p))))) (fold.sum $p t5))) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; silu_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; silu_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; softmax: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; softmax_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $n0 () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum (Int Int Int Real) Real)
(declare-fun x0 (Int) Real)
(define-fun t6 () Real (fold.sum $p index0 $n0 (x0 index0)))
(declare-fun fold.sum.6 (Int Int) Real)
(declare-fun fold.sum.7 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $n0 index0)) (not (= t6 (* (+ (fold.sum.6 $p index0) (* (- 1.0) (fold.sum.7 $n0 $p))) (x0 index0)))))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (<= 0 index0))
(assert (= (+ (* (fold.sum.6 $p index0) (x0 index0)) (* (- 1.0) (* (fold.sum.7 $n0 $p) (x0 index0)))) t6)) ; by ring, sum-distributes, sum-fubini, sum-scales
(check-sat)
(pop 1)

; softmax_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun x1 () Real)
(declare-fun fold.sum.4 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p x1) (* (+ (fold.sum.4 $p) (* (- 1.0) (* (fold.sum.4 $p) x1))) x1)))) ; suppose that the claim fails
(assert (= (fold.sum $p x1) (+ (* x1 (fold.sum.4 $p)) (* (- 1.0) (* x1 (* x1 (fold.sum.4 $p))))))) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; softmax_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; softmax_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; sqrt: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.min.3 (Int) Real)
(declare-fun fn.sqrt (Real) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (<= 0.0 (fold.min $p)) (not (= (fold.min.3 $p) (fn.sqrt (fold.min $p)))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) (x0 witness0)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fn.sqrt (x0 witness1)) (fold.min.3 $p)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (x0 witness1)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.3 $p) (fn.sqrt (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.3 $p) (fn.sqrt (x0 witness0))))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.3 $p) (fn.sqrt (x0 witness1))))) ; by min-bounds
(assert (or (not (and (<= 0.0 (fold.min $p)) (<= 0.0 (x0 witness1)) (< (fold.min $p) (x0 witness1)))) (< (fn.sqrt (fold.min $p)) (fn.sqrt (x0 witness1))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (fold.min $p)) (<= 0.0 (x0 device0)) (< (fold.min $p) (x0 device0)))) (< (fn.sqrt (fold.min $p)) (fn.sqrt (x0 device0))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (fold.min $p)) (<= 0.0 (x0 witness0)) (< (fold.min $p) (x0 witness0)))) (< (fn.sqrt (fold.min $p)) (fn.sqrt (x0 witness0))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 witness1)) (<= 0.0 (fold.min $p)) (< (x0 witness1) (fold.min $p)))) (< (fn.sqrt (x0 witness1)) (fn.sqrt (fold.min $p))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 witness1)) (<= 0.0 (x0 device0)) (< (x0 witness1) (x0 device0)))) (< (fn.sqrt (x0 witness1)) (fn.sqrt (x0 device0))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 witness1)) (<= 0.0 (x0 witness0)) (< (x0 witness1) (x0 witness0)))) (< (fn.sqrt (x0 witness1)) (fn.sqrt (x0 witness0))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 device0)) (<= 0.0 (fold.min $p)) (< (x0 device0) (fold.min $p)))) (< (fn.sqrt (x0 device0)) (fn.sqrt (fold.min $p))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 device0)) (<= 0.0 (x0 witness1)) (< (x0 device0) (x0 witness1)))) (< (fn.sqrt (x0 device0)) (fn.sqrt (x0 witness1))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 device0)) (<= 0.0 (x0 witness0)) (< (x0 device0) (x0 witness0)))) (< (fn.sqrt (x0 device0)) (fn.sqrt (x0 witness0))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 witness0)) (<= 0.0 (fold.min $p)) (< (x0 witness0) (fold.min $p)))) (< (fn.sqrt (x0 witness0)) (fn.sqrt (fold.min $p))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 witness0)) (<= 0.0 (x0 witness1)) (< (x0 witness0) (x0 witness1)))) (< (fn.sqrt (x0 witness0)) (fn.sqrt (x0 witness1))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 witness0)) (<= 0.0 (x0 device0)) (< (x0 witness0) (x0 device0)))) (< (fn.sqrt (x0 witness0)) (fn.sqrt (x0 device0))))) ; sqrt is monotone
(check-sat)
(pop 1)

; sqrt: output 0 is defined on each device
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun x0 (Int) Real)
(declare-fun witness0 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (<= 0.0 (fold.min $p)) (not (<= 0.0 (x0 device0))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) (x0 witness0)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) (x0 witness0)))) ; by min-bounds
(check-sat)
(pop 1)

; sqrt: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; sqrt_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x1 () Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.5 (Int) Real)
(define-fun t6 () Real (* (fold.sum.5 $p) (inverse (* 2.0 x1))))
(define-fun t7 () Real (* (/ 1.0 2.0) (* (inverse x1) (fold.sum.5 $p))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (= (* 2.0 x1) 0.0)) (not (= (fold.sum $p (* 2.0 x1)) t6)))) ; suppose that the claim fails
(assert (= (fold.sum $p (* 2.0 x1)) t7)) ; by ring, sum-scales
(assert (= t6 t7)) ; by ring
(check-sat)
(pop 1)

; sqrt_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; sqrt_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.min.3 (Int) Real)
(declare-fun fn.sqrt (Real) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (<= 0.0 (fold.min $p)) (not (= (fold.min.3 $p) (fn.sqrt (fold.min $p)))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) (x0 witness0)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fn.sqrt (x0 witness1)) (fold.min.3 $p)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (x0 witness1)))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.3 $p) (fn.sqrt (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.3 $p) (fn.sqrt (x0 witness0))))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.3 $p) (fn.sqrt (x0 witness1))))) ; by min-bounds
(assert (or (not (and (<= 0.0 (fold.min $p)) (<= 0.0 (x0 witness1)) (< (fold.min $p) (x0 witness1)))) (< (fn.sqrt (fold.min $p)) (fn.sqrt (x0 witness1))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (fold.min $p)) (<= 0.0 (x0 device0)) (< (fold.min $p) (x0 device0)))) (< (fn.sqrt (fold.min $p)) (fn.sqrt (x0 device0))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (fold.min $p)) (<= 0.0 (x0 witness0)) (< (fold.min $p) (x0 witness0)))) (< (fn.sqrt (fold.min $p)) (fn.sqrt (x0 witness0))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 witness1)) (<= 0.0 (fold.min $p)) (< (x0 witness1) (fold.min $p)))) (< (fn.sqrt (x0 witness1)) (fn.sqrt (fold.min $p))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 witness1)) (<= 0.0 (x0 device0)) (< (x0 witness1) (x0 device0)))) (< (fn.sqrt (x0 witness1)) (fn.sqrt (x0 device0))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 witness1)) (<= 0.0 (x0 witness0)) (< (x0 witness1) (x0 witness0)))) (< (fn.sqrt (x0 witness1)) (fn.sqrt (x0 witness0))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 device0)) (<= 0.0 (fold.min $p)) (< (x0 device0) (fold.min $p)))) (< (fn.sqrt (x0 device0)) (fn.sqrt (fold.min $p))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 device0)) (<= 0.0 (x0 witness1)) (< (x0 device0) (x0 witness1)))) (< (fn.sqrt (x0 device0)) (fn.sqrt (x0 witness1))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 device0)) (<= 0.0 (x0 witness0)) (< (x0 device0) (x0 witness0)))) (< (fn.sqrt (x0 device0)) (fn.sqrt (x0 witness0))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 witness0)) (<= 0.0 (fold.min $p)) (< (x0 witness0) (fold.min $p)))) (< (fn.sqrt (x0 witness0)) (fn.sqrt (fold.min $p))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 witness0)) (<= 0.0 (x0 witness1)) (< (x0 witness0) (x0 witness1)))) (< (fn.sqrt (x0 witness0)) (fn.sqrt (x0 witness1))))) ; sqrt is monotone
(assert (or (not (and (<= 0.0 (x0 witness0)) (<= 0.0 (x0 device0)) (< (x0 witness0) (x0 device0)))) (< (fn.sqrt (x0 witness0)) (fn.sqrt (x0 device0))))) ; sqrt is monotone
(check-sat)
(pop 1)

; sqrt_reverse: output 0 is defined on each device
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun x0 (Int) Real)
(declare-fun witness0 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (<= 0.0 (fold.min $p)) (not (<= 0.0 (x0 device0))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) (x0 witness0)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) (x0 witness0)))) ; by min-bounds
(check-sat)
(pop 1)

; sqrt_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; subtract: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Int) Int)
(declare-fun x1 () Int)
(define-fun t4 () Int (fold.max $p (* (- 1) x1)))
(declare-fun fold.max.4 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(define-fun t8 () Int (+ (* (- 1) x1) (x0 witness0)))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t4 (+ (* (- 1) x1) (fold.max.4 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t8 t4))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x0 witness1) (fold.max.4 $p)))) ; by max-attained
(assert (or (<= $p device0) (<= (+ (* (- 1) x1) (x0 device0)) t4))) ; by max-bounds
(assert (or (<= $p witness0) (<= t8 t4))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ (* (- 1) x1) (x0 witness1)) t4))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.4 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; subtract: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Real) Real)
(declare-fun x0 () Real)
(declare-fun fold.max (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Real)
(define-fun t7 () Real (+ x0 (* (- 1.0) (x1 witness0))))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p x0) (+ x0 (* (- 1.0) (fold.max $p)))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t7 (fold.min $p x0)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max $p) (x1 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (fold.min $p x0) (+ x0 (* (- 1.0) (x1 device0)))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p x0) t7))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p x0) (+ x0 (* (- 1.0) (x1 witness1)))))) ; by min-bounds
(assert (or (<= $p device0) (<= (x1 device0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x1 witness0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x1 witness1) (fold.max $p)))) ; by max-bounds
(check-sat)
(pop 1)

; subtract: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Int) Int)
(declare-fun x1 () Int)
(define-fun t4 () Int (fold.min $p (* (- 1) x1)))
(declare-fun fold.min.4 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(define-fun t8 () Int (+ (* (- 1) x1) (x0 witness0)))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t4 (+ (* (- 1) x1) (fold.min.4 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t8 t4))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.4 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= t4 (+ (* (- 1) x1) (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= t4 t8))) ; by min-bounds
(assert (or (<= $p witness1) (<= t4 (+ (* (- 1) x1) (x0 witness1))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.4 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.4 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.4 $p) (x0 witness1)))) ; by min-bounds
(check-sat)
(pop 1)

; subtract: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun x0 () Real)
(define-fun t5 () Real (* (fold.sum $p x0) (inverse (to_real $p))))
(declare-fun fold.sum.5 (Int) Real)
(define-fun t7 () Real (+ x0 (* (- 1.0) (* (fold.sum.5 $p) (inverse (to_real $p))))))
(define-fun t8 () Real (+ (* (- 1.0) (* (fold.sum.5 $p) (inverse (to_real $p)))) x0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 t7))) ; suppose that the claim fails
(assert (= (+ (* (- 1.0) (fold.sum.5 $p)) (* x0 (to_real $p))) (fold.sum $p x0))) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t5 t8)) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t7 t8)) ; by ring
(check-sat)
(pop 1)

; subtract: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int) Int)
(declare-fun fold.sum.3 (Int) Int)
(declare-fun fold.sum.4 (Int) Int)
(define-fun t5 () Bool (= (fold.sum $p 0 (- 1)) (+ (* (- 1) (fold.sum.3 $p)) (fold.sum.4 $p))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t5)) ; suppose that the claim fails
(assert t5) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; subtract: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; subtract_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int) Real)
(define-fun t5 () Bool (= (fold.sum $p $n0) (fold.sum.4 $n0 $p)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t5)) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert t5) ; by ring, sum-fubini
(check-sat)
(pop 1)

; subtract_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun $n0 () Int)
(declare-fun fold.sum.5 (Int Int) Real)
(declare-fun fold.sum.6 (Int Int Int Int Int) Real)
(define-fun t7 () Real (fold.sum.6 $p $n1 $n0 $p 0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n1 $p $n0 0) (fold.sum.5 $n1 $n0))) ; by sum-partition
(assert (<= 0 $n1))
(assert (<= 0 $n0))
(assert (not (= t7 (fold.sum.5 $n1 $n0)))) ; suppose that the claim fails
(assert (= (fold.sum $n1 $p $n0 0) t7)) ; by ring, sum-fubini
(check-sat)
(pop 1)

; subtract_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.5 (Int Int Real) Real)
(define-fun t6 () Real (fold.sum.5 $n0 $p (to_real $p)))
(declare-fun fold.sum.6 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (* (fold.sum $p $n0) (inverse (to_real $p))) t6))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (= (fold.sum $p $n0) (fold.sum.6 $n0 $p))) ; by ring, sum-fubini
(assert (= (* (fold.sum.6 $n0 $p) (inverse (to_real $p))) t6)) ; by ring, sum-scales
(check-sat)
(pop 1)

; subtract_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0) (fold.sum.4 $p $n0 $p 0))) ; by sum-partition
(assert (<= 0 $n0))
(assert (not (= (fold.sum.4 $p $n0 $p 0) (fold.sum $n0)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; subtract_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.max (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(define-fun t6 () Real (* (x0 witness0) (- 1.0)))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) (* (fold.max $p) (- 1.0))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t6 (fold.min $p)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (fold.min $p) (* (x0 device0) (- 1.0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) t6))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (* (x0 witness1) (- 1.0))))) ; by min-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max $p)))) ; by max-bounds
(check-sat)
(pop 1)

; subtract_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n1 () Int)
(declare-fun $n0 () Int)
(declare-fun fold.sum.5 (Int Int Int Int) Real)
(define-fun t6 () Real (fold.sum.5 $n1 $p $n0 0))
(declare-fun fold.sum.6 (Int Int Int Int) Real)
(define-fun t8 () Real (* (- 1.0) (fold.sum.6 $n1 $p $n0 0)))
(declare-fun fold.sum.7 (Int Int Int Int Int) Real)
(define-fun t10 () Real (fold.sum.7 $p $n1 $n0 $p 0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n1 $n0) t6)) ; by sum-partition
(assert (<= 0 $n1))
(assert (<= 0 $n0))
(assert (= t8 t6)) ; by ring, sum-scales
(assert (not (= t10 (fold.sum $n1 $n0)))) ; suppose that the claim fails
(assert (= t8 t10)) ; by ring, sum-fubini, sum-scales
(check-sat)
(pop 1)

; subtract_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int) Real)
(declare-fun fold.sum.5 (Int Int) Real)
(define-fun t6 () Real (* (- 1.0) (fold.sum.5 $n0 $p)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p $n0) (fold.sum.4 $n0 $p)))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (= (fold.sum $p $n0) t6)) ; by ring, sum-fubini, sum-scales
(assert (= (fold.sum.4 $n0 $p) t6)) ; by ring, sum-scales
(check-sat)
(pop 1)

; subtract_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int) Real)
(define-fun t5 () Bool (= (fold.sum $p $n0 $p 0) (fold.sum.4 $n0 0)))
(declare-fun fold.sum.5 (Int Int Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t5) ; by sum-partition
(assert (<= 0 $n0))
(assert (= (fold.sum $p $n0 $p 0) (* (- 1.0) (fold.sum.5 $p $n0 $p 0)))) ; by ring, sum-scales
(assert (not t5)) ; suppose that the claim fails
(check-sat)
(pop 1)

; subtract_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun fold.sum.3 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p) (* (fold.sum.3 $p) (- 1.0))))) ; suppose that the claim fails
(assert (= (* (- 1.0) (fold.sum.3 $p)) (fold.sum $p))) ; by ring, sum-scales
(check-sat)
(pop 1)

; subtract_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; subtract_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Int) Int)
(declare-fun x1 () Int)
(define-fun t4 () Int (fold.max $p (* (- 1) x1)))
(declare-fun fold.max.4 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(define-fun t8 () Int (+ (* (- 1) x1) (x0 witness0)))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t4 (+ (* (- 1) x1) (fold.max.4 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t8 t4))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (x0 witness1) (fold.max.4 $p)))) ; by max-attained
(assert (or (<= $p device0) (<= (+ (* (- 1) x1) (x0 device0)) t4))) ; by max-bounds
(assert (or (<= $p witness0) (<= t8 t4))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ (* (- 1) x1) (x0 witness1)) t4))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.4 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; subtract_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Real) Real)
(declare-fun x0 () Real)
(declare-fun fold.max (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Real)
(define-fun t7 () Real (+ x0 (* (- 1.0) (x1 witness0))))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p x0) (+ x0 (* (- 1.0) (fold.max $p)))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t7 (fold.min $p x0)))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max $p) (x1 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (fold.min $p x0) (+ x0 (* (- 1.0) (x1 device0)))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p x0) t7))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p x0) (+ x0 (* (- 1.0) (x1 witness1)))))) ; by min-bounds
(assert (or (<= $p device0) (<= (x1 device0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x1 witness0) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x1 witness1) (fold.max $p)))) ; by max-bounds
(check-sat)
(pop 1)

; subtract_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int Int) Int)
(declare-fun x1 () Int)
(define-fun t4 () Int (fold.min $p (* (- 1) x1)))
(declare-fun fold.min.4 (Int) Int)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Int)
(define-fun t8 () Int (+ (* (- 1) x1) (x0 witness0)))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t4 (+ (* (- 1) x1) (fold.min.4 $p))))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t8 t4))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.4 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= t4 (+ (* (- 1) x1) (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= t4 t8))) ; by min-bounds
(assert (or (<= $p witness1) (<= t4 (+ (* (- 1) x1) (x0 witness1))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.4 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.4 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.4 $p) (x0 witness1)))) ; by min-bounds
(check-sat)
(pop 1)

; subtract_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Real) Real)
(declare-fun x0 () Real)
(define-fun t5 () Real (* (fold.sum $p x0) (inverse (to_real $p))))
(declare-fun fold.sum.5 (Int) Real)
(define-fun t7 () Real (+ x0 (* (- 1.0) (* (fold.sum.5 $p) (inverse (to_real $p))))))
(define-fun t8 () Real (+ (* (- 1.0) (* (fold.sum.5 $p) (inverse (to_real $p)))) x0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 t7))) ; suppose that the claim fails
(assert (= (+ (* (- 1.0) (fold.sum.5 $p)) (* x0 (to_real $p))) (fold.sum $p x0))) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t5 t8)) ; by ring, sum-constant, sum-distributes, sum-scales
(assert (= t7 t8)) ; by ring
(check-sat)
(pop 1)

; subtract_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int) Int)
(declare-fun fold.sum.3 (Int) Int)
(declare-fun fold.sum.4 (Int) Int)
(define-fun t5 () Bool (= (fold.sum $p 0 (- 1)) (+ (* (- 1) (fold.sum.3 $p)) (fold.sum.4 $p))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t5)) ; suppose that the claim fails
(assert t5) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; subtract_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; sum: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Int)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int) Int)
(define-fun t5 () Bool (= (fold.sum $p $n0) (fold.sum.4 $n0 $p)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t5)) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert t5) ; by ring, sum-fubini
(check-sat)
(pop 1)

; sum: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int) Int)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(declare-fun fold.sum.5 (Int Int) Int)
(declare-fun fold.sum.6 (Int Int Int Int Int) Int)
(define-fun t7 () Int (fold.sum.6 $p $n0 $n1 $p 0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0 $p $n1 0) (fold.sum.5 $n0 $n1))) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert (not (= t7 (fold.sum.5 $n0 $n1)))) ; suppose that the claim fails
(assert (= t7 (fold.sum $n0 $p $n1 0))) ; by ring, sum-fubini
(check-sat)
(pop 1)

; sum: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.5 (Int Int Real) Real)
(define-fun t6 () Real (fold.sum.5 $n0 $p (to_real $p)))
(declare-fun fold.sum.6 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (* (fold.sum $p $n0) (inverse (to_real $p))) t6))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (= (fold.sum.6 $n0 $p) (fold.sum $p $n0))) ; by ring, sum-fubini
(assert (= t6 (* (fold.sum.6 $n0 $p) (inverse (to_real $p))))) ; by ring, sum-scales
(check-sat)
(pop 1)

; sum: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int) Int)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int) Int)
(define-fun t5 () Bool (= (fold.sum $p $n0 $p 0) (fold.sum.4 $n0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t5) ; by sum-partition
(assert (<= 0 $n0))
(assert (not t5)) ; suppose that the claim fails
(check-sat)
(pop 1)

; sum: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; sum_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; sum_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Int)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int Int) Int)
(define-fun t5 () Bool (= (fold.sum $p $n0) (fold.sum.4 $n0 $p)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t5)) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert t5) ; by ring, sum-fubini
(check-sat)
(pop 1)

; sum_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int) Int)
(declare-fun $n0 () Int)
(declare-fun $n1 () Int)
(declare-fun fold.sum.5 (Int Int) Int)
(declare-fun fold.sum.6 (Int Int Int Int Int) Int)
(define-fun t7 () Int (fold.sum.6 $p $n0 $n1 $p 0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= (fold.sum $n0 $p $n1 0) (fold.sum.5 $n0 $n1))) ; by sum-partition
(assert (<= 0 $n0))
(assert (<= 0 $n1))
(assert (not (= t7 (fold.sum.5 $n0 $n1)))) ; suppose that the claim fails
(assert (= t7 (fold.sum $n0 $p $n1 0))) ; by ring, sum-fubini
(check-sat)
(pop 1)

; sum_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $n0 () Int)
(declare-fun fold.sum.5 (Int Int Real) Real)
(define-fun t6 () Real (fold.sum.5 $n0 $p (to_real $p)))
(declare-fun fold.sum.6 (Int Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (* (fold.sum $p $n0) (inverse (to_real $p))) t6))) ; suppose that the claim fails
(assert (<= 0 $n0))
(assert (= (fold.sum.6 $n0 $p) (fold.sum $p $n0))) ; by ring, sum-fubini
(assert (= t6 (* (fold.sum.6 $n0 $p) (inverse (to_real $p))))) ; by ring, sum-scales
(check-sat)
(pop 1)

; sum_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int) Int)
(declare-fun $n0 () Int)
(declare-fun fold.sum.4 (Int) Int)
(define-fun t5 () Bool (= (fold.sum $p $n0 $p 0) (fold.sum.4 $n0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t5) ; by sum-partition
(assert (<= 0 $n0))
(assert (not t5)) ; suppose that the claim fails
(check-sat)
(pop 1)

; sum_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; swiglu: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun x0 () Real)
(declare-fun fn.sigmoid (Real) Real)
(define-fun t5 () Real (fold.sum $p (* x0 (fn.sigmoid x0))))
(declare-fun fold.sum.5 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (* (* x0 (fn.sigmoid x0)) (fold.sum.5 $p))))) ; suppose that the claim fails
(assert (= (* (fold.sum.5 $p) (* x0 (fn.sigmoid x0))) t5)) ; by ring, sum-scales
(check-sat)
(pop 1)

; swiglu: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; swiglu_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real Real) Real)
(declare-fun x1 () Real)
(declare-fun fn.sigmoid (Real) Real)
(declare-fun x2 () Real)
(define-fun t6 () Real (* (fn.sigmoid x2) (+ 1.0 (* x2 (+ 1.0 (* (- 1.0) (fn.sigmoid x2)))))))
(declare-fun fold.sum.6 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p x1 t6) (* (* (fold.sum.6 $p) x1) t6)))) ; suppose that the claim fails
(assert (= (fold.sum $p x1 t6) (+ (* (- 1.0) (* (* x1 (fold.sum.6 $p)) (* x2 (* (fn.sigmoid x2) (fn.sigmoid x2))))) (+ (* (* x1 (fold.sum.6 $p)) (* x2 (fn.sigmoid x2))) (* x1 (* (fold.sum.6 $p) (fn.sigmoid x2))))))) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; swiglu_grad: output 1 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun x1 () Real)
(declare-fun fn.sigmoid (Real) Real)
(define-fun t5 () Real (fold.sum $p (* x1 (fn.sigmoid x1))))
(declare-fun fold.sum.5 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (* (fold.sum.5 $p) (* x1 (fn.sigmoid x1)))))) ; suppose that the claim fails
(assert (= (* (fn.sigmoid x1) (* x1 (fold.sum.5 $p))) t5)) ; by ring, sum-scales
(check-sat)
(pop 1)

; swiglu_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; swiglu_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun x0 () Real)
(declare-fun fn.sigmoid (Real) Real)
(define-fun t5 () Real (fold.sum $p (* x0 (fn.sigmoid x0))))
(declare-fun fold.sum.5 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (* (* x0 (fn.sigmoid x0)) (fold.sum.5 $p))))) ; suppose that the claim fails
(assert (= (* (fold.sum.5 $p) (* x0 (fn.sigmoid x0))) t5)) ; by ring, sum-scales
(check-sat)
(pop 1)

; swiglu_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; tanh: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fn.tanh (Real) Real)
(declare-fun fold.max.4 (Int) Real)
(define-fun t5 () Real (fn.tanh (fold.max.4 $p)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p) t5))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p) (fn.tanh (x0 witness0))))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.4 $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (fn.tanh (x0 device0)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (fn.tanh (x0 witness0)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (fn.tanh (x0 witness1)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.4 $p)))) ; by max-bounds
(assert (or (not (< (fold.max.4 $p) (x0 witness0))) (< t5 (fn.tanh (x0 witness0))))) ; tanh is monotone
(assert (or (not (< (fold.max.4 $p) (x0 device0))) (< t5 (fn.tanh (x0 device0))))) ; tanh is monotone
(assert (or (not (< (fold.max.4 $p) (x0 witness1))) (< t5 (fn.tanh (x0 witness1))))) ; tanh is monotone
(assert (or (not (< (x0 witness0) (fold.max.4 $p))) (< (fn.tanh (x0 witness0)) t5))) ; tanh is monotone
(assert (or (not (< (x0 witness0) (x0 device0))) (< (fn.tanh (x0 witness0)) (fn.tanh (x0 device0))))) ; tanh is monotone
(assert (or (not (< (x0 witness0) (x0 witness1))) (< (fn.tanh (x0 witness0)) (fn.tanh (x0 witness1))))) ; tanh is monotone
(assert (or (not (< (x0 device0) (fold.max.4 $p))) (< (fn.tanh (x0 device0)) t5))) ; tanh is monotone
(assert (or (not (< (x0 device0) (x0 witness0))) (< (fn.tanh (x0 device0)) (fn.tanh (x0 witness0))))) ; tanh is monotone
(assert (or (not (< (x0 device0) (x0 witness1))) (< (fn.tanh (x0 device0)) (fn.tanh (x0 witness1))))) ; tanh is monotone
(assert (or (not (< (x0 witness1) (fold.max.4 $p))) (< (fn.tanh (x0 witness1)) t5))) ; tanh is monotone
(assert (or (not (< (x0 witness1) (x0 witness0))) (< (fn.tanh (x0 witness1)) (fn.tanh (x0 witness0))))) ; tanh is monotone
(assert (or (not (< (x0 witness1) (x0 device0))) (< (fn.tanh (x0 witness1)) (fn.tanh (x0 device0))))) ; tanh is monotone
(check-sat)
(pop 1)

; tanh: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fn.tanh (Real) Real)
(declare-fun fold.min.4 (Int) Real)
(define-fun t5 () Real (fn.tanh (fold.min.4 $p)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) t5))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) (fn.tanh (x0 witness0))))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.4 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (fn.tanh (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) (fn.tanh (x0 witness0))))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (fn.tanh (x0 witness1))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.4 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.4 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.4 $p) (x0 witness1)))) ; by min-bounds
(assert (or (not (< (fold.min.4 $p) (x0 witness0))) (< t5 (fn.tanh (x0 witness0))))) ; tanh is monotone
(assert (or (not (< (fold.min.4 $p) (x0 device0))) (< t5 (fn.tanh (x0 device0))))) ; tanh is monotone
(assert (or (not (< (fold.min.4 $p) (x0 witness1))) (< t5 (fn.tanh (x0 witness1))))) ; tanh is monotone
(assert (or (not (< (x0 witness0) (fold.min.4 $p))) (< (fn.tanh (x0 witness0)) t5))) ; tanh is monotone
(assert (or (not (< (x0 witness0) (x0 device0))) (< (fn.tanh (x0 witness0)) (fn.tanh (x0 device0))))) ; tanh is monotone
(assert (or (not (< (x0 witness0) (x0 witness1))) (< (fn.tanh (x0 witness0)) (fn.tanh (x0 witness1))))) ; tanh is monotone
(assert (or (not (< (x0 device0) (fold.min.4 $p))) (< (fn.tanh (x0 device0)) t5))) ; tanh is monotone
(assert (or (not (< (x0 device0) (x0 witness0))) (< (fn.tanh (x0 device0)) (fn.tanh (x0 witness0))))) ; tanh is monotone
(assert (or (not (< (x0 device0) (x0 witness1))) (< (fn.tanh (x0 device0)) (fn.tanh (x0 witness1))))) ; tanh is monotone
(assert (or (not (< (x0 witness1) (fold.min.4 $p))) (< (fn.tanh (x0 witness1)) t5))) ; tanh is monotone
(assert (or (not (< (x0 witness1) (x0 witness0))) (< (fn.tanh (x0 witness1)) (fn.tanh (x0 witness0))))) ; tanh is monotone
(assert (or (not (< (x0 witness1) (x0 device0))) (< (fn.tanh (x0 witness1)) (fn.tanh (x0 device0))))) ; tanh is monotone
(check-sat)
(pop 1)

; tanh: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; tanh_grad: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun x1 () Real)
(define-fun t4 () Real (+ 1.0 (* (- 1.0) (* x1 x1))))
(declare-fun fold.sum.4 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p t4) (* (fold.sum.4 $p) t4)))) ; suppose that the claim fails
(assert (= (+ (fold.sum.4 $p) (* (- 1.0) (* x1 (* x1 (fold.sum.4 $p))))) (fold.sum $p t4))) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; tanh_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; tanh_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fn.tanh (Real) Real)
(declare-fun fold.max.4 (Int) Real)
(define-fun t5 () Real (fn.tanh (fold.max.4 $p)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p) t5))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p) (fn.tanh (x0 witness0))))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.4 $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (fn.tanh (x0 device0)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (fn.tanh (x0 witness0)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (fn.tanh (x0 witness1)) (fold.max $p)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.4 $p)))) ; by max-bounds
(assert (or (not (< (fold.max.4 $p) (x0 witness0))) (< t5 (fn.tanh (x0 witness0))))) ; tanh is monotone
(assert (or (not (< (fold.max.4 $p) (x0 device0))) (< t5 (fn.tanh (x0 device0))))) ; tanh is monotone
(assert (or (not (< (fold.max.4 $p) (x0 witness1))) (< t5 (fn.tanh (x0 witness1))))) ; tanh is monotone
(assert (or (not (< (x0 witness0) (fold.max.4 $p))) (< (fn.tanh (x0 witness0)) t5))) ; tanh is monotone
(assert (or (not (< (x0 witness0) (x0 device0))) (< (fn.tanh (x0 witness0)) (fn.tanh (x0 device0))))) ; tanh is monotone
(assert (or (not (< (x0 witness0) (x0 witness1))) (< (fn.tanh (x0 witness0)) (fn.tanh (x0 witness1))))) ; tanh is monotone
(assert (or (not (< (x0 device0) (fold.max.4 $p))) (< (fn.tanh (x0 device0)) t5))) ; tanh is monotone
(assert (or (not (< (x0 device0) (x0 witness0))) (< (fn.tanh (x0 device0)) (fn.tanh (x0 witness0))))) ; tanh is monotone
(assert (or (not (< (x0 device0) (x0 witness1))) (< (fn.tanh (x0 device0)) (fn.tanh (x0 witness1))))) ; tanh is monotone
(assert (or (not (< (x0 witness1) (fold.max.4 $p))) (< (fn.tanh (x0 witness1)) t5))) ; tanh is monotone
(assert (or (not (< (x0 witness1) (x0 witness0))) (< (fn.tanh (x0 witness1)) (fn.tanh (x0 witness0))))) ; tanh is monotone
(assert (or (not (< (x0 witness1) (x0 device0))) (< (fn.tanh (x0 witness1)) (fn.tanh (x0 device0))))) ; tanh is monotone
(check-sat)
(pop 1)

; tanh_reverse: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fn.tanh (Real) Real)
(declare-fun fold.min.4 (Int) Real)
(define-fun t5 () Real (fn.tanh (fold.min.4 $p)))
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.min $p) t5))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.min $p) (fn.tanh (x0 witness0))))) ; by min-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.min.4 $p) (x0 witness1)))) ; by min-attained
(assert (or (<= $p device0) (<= (fold.min $p) (fn.tanh (x0 device0))))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min $p) (fn.tanh (x0 witness0))))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min $p) (fn.tanh (x0 witness1))))) ; by min-bounds
(assert (or (<= $p device0) (<= (fold.min.4 $p) (x0 device0)))) ; by min-bounds
(assert (or (<= $p witness0) (<= (fold.min.4 $p) (x0 witness0)))) ; by min-bounds
(assert (or (<= $p witness1) (<= (fold.min.4 $p) (x0 witness1)))) ; by min-bounds
(assert (or (not (< (fold.min.4 $p) (x0 witness0))) (< t5 (fn.tanh (x0 witness0))))) ; tanh is monotone
(assert (or (not (< (fold.min.4 $p) (x0 device0))) (< t5 (fn.tanh (x0 device0))))) ; tanh is monotone
(assert (or (not (< (fold.min.4 $p) (x0 witness1))) (< t5 (fn.tanh (x0 witness1))))) ; tanh is monotone
(assert (or (not (< (x0 witness0) (fold.min.4 $p))) (< (fn.tanh (x0 witness0)) t5))) ; tanh is monotone
(assert (or (not (< (x0 witness0) (x0 device0))) (< (fn.tanh (x0 witness0)) (fn.tanh (x0 device0))))) ; tanh is monotone
(assert (or (not (< (x0 witness0) (x0 witness1))) (< (fn.tanh (x0 witness0)) (fn.tanh (x0 witness1))))) ; tanh is monotone
(assert (or (not (< (x0 device0) (fold.min.4 $p))) (< (fn.tanh (x0 device0)) t5))) ; tanh is monotone
(assert (or (not (< (x0 device0) (x0 witness0))) (< (fn.tanh (x0 device0)) (fn.tanh (x0 witness0))))) ; tanh is monotone
(assert (or (not (< (x0 device0) (x0 witness1))) (< (fn.tanh (x0 device0)) (fn.tanh (x0 witness1))))) ; tanh is monotone
(assert (or (not (< (x0 witness1) (fold.min.4 $p))) (< (fn.tanh (x0 witness1)) t5))) ; tanh is monotone
(assert (or (not (< (x0 witness1) (x0 witness0))) (< (fn.tanh (x0 witness1)) (fn.tanh (x0 witness0))))) ; tanh is monotone
(assert (or (not (< (x0 witness1) (x0 device0))) (< (fn.tanh (x0 witness1)) (fn.tanh (x0 device0))))) ; tanh is monotone
(check-sat)
(pop 1)

; tanh_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; transpose: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; transpose_grad: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)

; transpose_reverse: the local and the global term are the same
(push 1)
(declare-fun $term () Real)
(assert (not (= $term $term))) ; suppose that the claim fails
(check-sat)
(pop 1)
