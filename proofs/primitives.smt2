; verispmd proof, format 1
; primitives: 83 queries, each unsat
(set-logic ALL)

; add: S(0), S(0) -> S(0): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun length (Int Int Int) Int)
(declare-fun $a () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $b () Int)
(declare-fun x0 (Int Int) Real)
(declare-fun offset (Int Int Int) Int)
(declare-fun index0 () Int)
(define-fun t8 () Int (+ (offset $a $p device0) index0))
(declare-fun index1 () Int)
(declare-fun x1 (Int Int) Real)
(define-fun t11 () Real (+ (x0 t8 index1) (x1 t8 index1)))
(assert (or (not (and (= (length $a $p device0) (length $a $p device0)) (= $b $b))) (not (= t11 t11)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; add: P(sum), P(sum) -> P(sum): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(declare-fun $b () Int)
(assert (not (and (= $a $a) (= $b $b)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; add: P(sum), P(sum) -> P(sum): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun fold.sum.3 (Int) Real)
(declare-fun fold.sum.4 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p) (+ (fold.sum.3 $p) (fold.sum.4 $p))))) ; suppose that the claim fails
(assert (= (+ (fold.sum.4 $p) (fold.sum.3 $p)) (fold.sum $p))) ; by ring, sum-distributes
(check-sat)
(pop 1)

; add: P(avg), R -> P(avg): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(declare-fun $b () Int)
(assert (not (and (= $a $a) (= $b $b)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; add: P(avg), R -> P(avg): output 0 has the right entries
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

; add: P(max), R -> P(max): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(declare-fun $b () Int)
(assert (not (and (= $a $a) (= $b $b)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; add: P(max), R -> P(max): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Real) Real)
(declare-fun x1 () Real)
(declare-fun fold.max.4 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.max $p x1) (+ (fold.max.4 $p) x1)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= (fold.max $p x1) (+ (x0 witness0) x1)))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.4 $p) (x0 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (+ (x0 device0) x1) (fold.max $p x1)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (+ (x0 witness0) x1) (fold.max $p x1)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (+ (x0 witness1) x1) (fold.max $p x1)))) ; by max-bounds
(assert (or (<= $p device0) (<= (x0 device0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x0 witness0) (fold.max.4 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x0 witness1) (fold.max.4 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; mul: S(1), S(0) -> S(1): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun $a () Int)
(declare-fun length (Int Int Int) Int)
(declare-fun $b () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x0 (Int Int) Real)
(declare-fun index0 () Int)
(declare-fun offset (Int Int Int) Int)
(declare-fun index1 () Int)
(define-fun t9 () Int (+ (offset $b $p device0) index1))
(declare-fun x1 (Int) Real)
(define-fun t11 () Real (* (x0 index0 t9) (x1 t9)))
(assert (or (not (and (= $a $a) (= (length $b $p device0) (length $b $p device0)))) (not (= t11 t11)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; mul: S(0), R -> S(0): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun length (Int Int Int) Int)
(declare-fun $a () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $b () Int)
(declare-fun x0 (Int Int) Real)
(declare-fun offset (Int Int Int) Int)
(declare-fun index0 () Int)
(declare-fun index1 () Int)
(declare-fun x1 (Int) Real)
(define-fun t10 () Real (* (x0 (+ (offset $a $p device0) index0) index1) (x1 index1)))
(assert (or (not (and (= (length $a $p device0) (length $a $p device0)) (= $b $b))) (not (= t10 t10)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; mul: P(sum), R -> P(sum): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(declare-fun $b () Int)
(assert (not (and (= $a $a) (= $b $b)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; mul: P(sum), R -> P(sum): output 0 has the right entries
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

; mul: P(prod), P(prod) -> P(prod): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(declare-fun $b () Int)
(assert (not (and (= $a $a) (= $b $b)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; mul: P(prod), P(prod) -> P(prod): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.prod (Int) Real)
(declare-fun fold.prod.3 (Int) Real)
(declare-fun fold.prod.4 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.prod $p) (* (fold.prod.3 $p) (fold.prod.4 $p))))) ; suppose that the claim fails
(assert (= (fold.prod $p) (* (fold.prod.4 $p) (fold.prod.3 $p)))) ; by ring, prod-distributes
(check-sat)
(pop 1)

; div: S(0), S(0) -> S(0): output 0 has the right local shape; output 0 is defined on each device; output 0 has the right entries
(push 1)
(declare-fun length (Int Int Int) Int)
(declare-fun $a () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x1 (Int) Real)
(declare-fun offset (Int Int Int) Int)
(declare-fun index0 () Int)
(define-fun t7 () Int (+ (offset $a $p device0) index0))
(declare-fun inverse (Real) Real)
(declare-fun x0 (Int) Real)
(define-fun t10 () Real (* (x0 t7) (inverse (x1 t7))))
(assert (or (not (= (length $a $p device0) (length $a $p device0))) (and (not (= (x1 t7) 0.0)) (= (x1 t7) 0.0)) (not (= t10 t10)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; div: P(sum), R -> P(sum): output 0 has the right local shape; output 0 is defined on each device
(push 1)
(declare-fun $a () Int)
(declare-fun x1 (Int) Real)
(declare-fun index0 () Int)
(assert (or (not (= $a $a)) (and (not (= (x1 index0) 0.0)) (= (x1 index0) 0.0)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; div: P(sum), R -> P(sum): output 0 has the right entries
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

; neg: P(sum) -> P(sum): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(assert (not (= $a $a))) ; suppose that the claim fails
(check-sat)
(pop 1)

; neg: P(sum) -> P(sum): output 0 has the right entries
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

; neg: P(max) -> P(min): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(assert (not (= $a $a))) ; suppose that the claim fails
(check-sat)
(pop 1)

; neg: P(max) -> P(min): output 0 has the right entries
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

; exp: S(0) -> S(0): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun length (Int Int Int) Int)
(declare-fun $a () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fn.exp (Real) Real)
(declare-fun x0 (Int) Real)
(declare-fun offset (Int Int Int) Int)
(declare-fun index0 () Int)
(define-fun t8 () Real (fn.exp (x0 (+ (offset $a $p device0) index0))))
(assert (or (not (= (length $a $p device0) (length $a $p device0))) (not (= t8 t8)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; exp: P(max) -> P(max): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(assert (not (= $a $a))) ; suppose that the claim fails
(check-sat)
(pop 1)

; exp: P(max) -> P(max): output 0 has the right entries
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

; log: S(0) -> S(0): output 0 has the right local shape; output 0 is defined on each device; output 0 has the right entries
(push 1)
(declare-fun length (Int Int Int) Int)
(declare-fun $a () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun offset (Int Int Int) Int)
(declare-fun index0 () Int)
(define-fun t7 () Real (x0 (+ (offset $a $p device0) index0)))
(declare-fun fn.log (Real) Real)
(assert (or (not (= (length $a $p device0) (length $a $p device0))) (and (< 0.0 t7) (not (< 0.0 t7))) (not (= (fn.log t7) (fn.log t7))))) ; suppose that the claim fails
(check-sat)
(pop 1)

; log: P(min) -> P(min): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(assert (not (= $a $a))) ; suppose that the claim fails
(check-sat)
(pop 1)

; log: P(min) -> P(min): output 0 is defined on each device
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

; log: P(min) -> P(min): output 0 has the right entries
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

; where: S(0), S(0), S(0) -> S(0): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun length (Int Int Int) Int)
(declare-fun $a () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x0 (Int) Real)
(declare-fun offset (Int Int Int) Int)
(declare-fun index0 () Int)
(define-fun t7 () Int (+ (offset $a $p device0) index0))
(declare-fun x1 (Int) Real)
(declare-fun x2 (Int) Real)
(define-fun t10 () Real (ite (< 0.0 (x0 t7)) (x1 t7) (x2 t7)))
(assert (or (not (= (length $a $p device0) (length $a $p device0))) (not (= t10 t10)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; where: R, P(sum), P(sum) -> P(sum): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(assert (not (= $a $a))) ; suppose that the claim fails
(check-sat)
(pop 1)

; where: R, P(sum), P(sum) -> P(sum): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Bool) Real)
(declare-fun x0 () Real)
(declare-fun fold.sum.4 (Int) Real)
(declare-fun fold.sum.5 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= (fold.sum $p (< 0.0 x0)) (ite (< 0.0 x0) (fold.sum.4 $p) (fold.sum.5 $p))))) ; suppose that the claim fails
(assert (= (+ (ite (< 0.0 x0) (fold.sum.4 $p) 0.0) (ite (< 0.0 x0) 0.0 (fold.sum.5 $p))) (fold.sum $p (< 0.0 x0)))) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; where: R, P(max), R -> P(max): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(assert (not (= $a $a))) ; suppose that the claim fails
(check-sat)
(pop 1)

; where: R, P(max), R -> P(max): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Bool Real) Real)
(declare-fun x0 () Real)
(declare-fun x2 () Real)
(define-fun t5 () Real (fold.max $p (< 0.0 x0) x2))
(declare-fun fold.max.5 (Int) Real)
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Real)
(define-fun t9 () Real (ite (< 0.0 x0) (x1 witness0) x2))
(declare-fun witness1 () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (< 0.0 x0) (fold.max.5 $p) x2)))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t9 t5))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $p witness1)) (= (fold.max.5 $p) (x1 witness1)))) ; by max-attained
(assert (or (<= $p device0) (<= (ite (< 0.0 x0) (x1 device0) x2) t5))) ; by max-bounds
(assert (or (<= $p witness0) (<= t9 t5))) ; by max-bounds
(assert (or (<= $p witness1) (<= (ite (< 0.0 x0) (x1 witness1) x2) t5))) ; by max-bounds
(assert (or (<= $p device0) (<= (x1 device0) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness0) (<= (x1 witness0) (fold.max.5 $p)))) ; by max-bounds
(assert (or (<= $p witness1) (<= (x1 witness1) (fold.max.5 $p)))) ; by max-bounds
(check-sat)
(pop 1)

; sum: S(0) -> S(0): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun length (Int Int Int) Int)
(declare-fun $a () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $b () Int)
(declare-fun offset (Int Int Int) Int)
(declare-fun index0 () Int)
(define-fun t8 () Real (fold.sum $b (+ (offset $a $p device0) index0)))
(assert (or (not (= (length $a $p device0) (length $a $p device0))) (not (= t8 t8)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; sum: S(1) -> P(sum): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(assert (not (= $a $a))) ; suppose that the claim fails
(check-sat)
(pop 1)

; sum: S(1) -> P(sum): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int Int) Real)
(declare-fun $b () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum.5 (Int Int) Real)
(define-fun t6 () Bool (= (fold.sum $p $b $p index0 0) (fold.sum.5 $b index0)))
(declare-fun $a () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t6) ; by sum-partition
(assert (<= 1 $b))
(assert (<= 0 index0))
(assert (and (not (<= $a index0)) (not t6))) ; suppose that the claim fails
(assert (<= 1 $a))
(check-sat)
(pop 1)

; sum: P(sum) -> P(sum): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(assert (not (= $a $a))) ; suppose that the claim fails
(check-sat)
(pop 1)

; sum: P(sum) -> P(sum): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $a () Int)
(declare-fun index0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $b () Int)
(declare-fun fold.sum.6 (Int Int Int) Real)
(define-fun t7 () Bool (= (fold.sum $p $b index0) (fold.sum.6 $b $p index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $a index0)) (not t7))) ; suppose that the claim fails
(assert (<= 1 $a))
(assert (<= 0 index0))
(assert (<= 1 $b))
(assert t7) ; by ring, sum-fubini
(check-sat)
(pop 1)

; sum: P(avg) -> P(avg): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(assert (not (= $a $a))) ; suppose that the claim fails
(check-sat)
(pop 1)

; sum: P(avg) -> P(avg): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $a () Int)
(declare-fun index0 () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $b () Int)
(declare-fun fold.sum.7 (Int Int Int Real) Real)
(define-fun t8 () Real (fold.sum.7 $b $p index0 (to_real $p)))
(declare-fun fold.sum.8 (Int Int Int) Real)
(define-fun t10 () Real (fold.sum.8 $b $p index0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $a index0)) (not (= (* (fold.sum $p $b index0) (inverse (to_real $p))) t8)))) ; suppose that the claim fails
(assert (<= 1 $a))
(assert (<= 0 index0))
(assert (<= 1 $b))
(assert (= (fold.sum $p $b index0) t10)) ; by ring, sum-fubini
(assert (= t8 (* (inverse (to_real $p)) t10))) ; by ring, sum-scales
(check-sat)
(pop 1)

; prod: S(1) -> P(prod): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(assert (not (= $a $a))) ; suppose that the claim fails
(check-sat)
(pop 1)

; prod: S(1) -> P(prod): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.prod (Int Int Int Int Int) Real)
(declare-fun $b () Int)
(declare-fun index0 () Int)
(declare-fun fold.prod.5 (Int Int) Real)
(define-fun t6 () Bool (= (fold.prod $p $b $p index0 0) (fold.prod.5 $b index0)))
(declare-fun $a () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t6) ; by prod-partition
(assert (<= 1 $b))
(assert (<= 0 index0))
(assert (and (not (<= $a index0)) (not t6))) ; suppose that the claim fails
(assert (<= 1 $a))
(check-sat)
(pop 1)

; prod: P(prod) -> P(prod): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(assert (not (= $a $a))) ; suppose that the claim fails
(check-sat)
(pop 1)

; prod: P(prod) -> P(prod): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $a () Int)
(declare-fun index0 () Int)
(declare-fun fold.prod (Int Int Int) Real)
(declare-fun $b () Int)
(declare-fun fold.prod.6 (Int Int Int) Real)
(define-fun t7 () Bool (= (fold.prod $p $b index0) (fold.prod.6 $b $p index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $a index0)) (not t7))) ; suppose that the claim fails
(assert (<= 1 $a))
(assert (<= 0 index0))
(assert (<= 1 $b))
(assert t7) ; by ring, prod-fubini
(check-sat)
(pop 1)

; max: S(0) -> S(0): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun length (Int Int Int) Int)
(declare-fun $a () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.max (Int Int) Real)
(declare-fun $b () Int)
(declare-fun offset (Int Int Int) Int)
(declare-fun index0 () Int)
(define-fun t8 () Real (fold.max $b (+ (offset $a $p device0) index0)))
(assert (or (not (= (length $a $p device0) (length $a $p device0))) (not (= t8 t8)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; max: S(1) -> P(max) if nonempty: output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(assert (not (= $a $a))) ; suppose that the claim fails
(check-sat)
(pop 1)

; max: S(1) -> P(max) if nonempty: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $b () Int)
(declare-fun $a () Int)
(declare-fun index0 () Int)
(declare-fun fold.max (Int Int Int Int Int) Real)
(define-fun t6 () Real (fold.max $p $b $p index0 0))
(declare-fun fold.max.6 (Int Int) Real)
(declare-fun witness0 () Int)
(declare-fun fold.max.8 (Int Int Int) Real)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t12 () Real (fold.max.8 (length $b $p witness0) index0 (offset $b $p witness0)))
(define-fun t13 () Int (+ (offset $b $p witness0) (length $b $p witness0)))
(define-fun t14 () Bool (= (offset $b $p witness0) 0))
(define-fun t15 () Bool (not (= (+ witness0 1) $p)))
(define-fun t16 () Int (+ (offset $b $p witness0) (length $b $p witness0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t19 () Bool (<= (length $b $p witness1) witness2))
(define-fun t20 () Int (+ (offset $b $p witness1) witness2))
(define-fun t21 () Int (+ (offset $b $p witness1) (length $b $p witness1)))
(define-fun t22 () Bool (= (offset $b $p witness1) 0))
(define-fun t23 () Bool (not (= (+ witness1 1) $p)))
(define-fun t24 () Int (+ (offset $b $p witness1) (length $b $p witness1)))
(declare-fun x0 (Int Int) Real)
(declare-fun witness3 () Int)
(define-fun t27 () Bool (<= (length $b $p witness0) witness3))
(define-fun t28 () Int (+ (offset $b $p witness0) witness3))
(define-fun t29 () Real (fold.max.8 (length $b $p device0) index0 (offset $b $p device0)))
(define-fun t30 () Int (+ (length $b $p device0) (offset $b $p device0)))
(define-fun t31 () Bool (= (offset $b $p device0) 0))
(define-fun t32 () Bool (not (= (+ device0 1) $p)))
(define-fun t33 () Int (+ (length $b $p device0) (offset $b $p device0)))
(define-fun t34 () Real (fold.max.8 (length $b $p witness1) index0 (offset $b $p witness1)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (<= $p $b)) ; given
(assert (<= 1 $b))
(assert (and (not (<= $a index0)) (not (= t6 (fold.max.6 $b index0))))) ; suppose that the claim fails
(assert (<= 1 $a))
(assert (<= 0 index0))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t12 t6))) ; by max-attained
(assert (<= 1 (length $b $p witness0)))
(assert (or (<= $p witness0) (and (<= t13 $b) (or (not (= witness0 0)) t14) (or t15 (= $b t13))))) ; by chunk-bounds
(assert (<= 0 (offset $b $p witness0)))
(assert (or (<= $p witness0) (and (<= t16 $b) (or (not (= witness0 0)) (and t14 (<= 1 (length $b $p witness0)))) (or t15 (= $b t16))))) ; by chunk-bounds
(assert (<= 0 (length $b $p witness0)))
(assert (<= 0 witness1))
(assert (<= 0 witness2))
(assert (and (not (<= $p witness1)) (not t19) (not (<= $b t20)))) ; by chunk-owner
(assert (<= 1 (length $b $p witness1)))
(assert (or (<= $p witness1) (and (<= t21 $b) (or (not (= witness1 0)) t22) (or t23 (= $b t21))))) ; by chunk-bounds
(assert (<= 0 (offset $b $p witness1)))
(assert (or (<= $p witness1) (and (<= t24 $b) (or (not (= witness1 0)) (and t22 (<= 1 (length $b $p witness1)))) (or t23 (= $b t24))))) ; by chunk-bounds
(assert (<= 0 (length $b $p witness1)))
(assert (and (not (<= $b t20)) (= (x0 index0 t20) (fold.max.6 $b index0)))) ; by max-attained
(assert (<= 0 witness3))
(assert (and (not t27) (= (x0 index0 t28) t12))) ; by max-attained
(assert (or (<= $p device0) (<= t29 t6))) ; by max-bounds
(assert (<= 1 (length $b $p device0)))
(assert (or (<= $p device0) (and (<= t30 $b) (or (not (= device0 0)) t31) (or t32 (= $b t30))))) ; by chunk-bounds
(assert (<= 0 (offset $b $p device0)))
(assert (or (<= $p device0) (and (<= t33 $b) (or (not (= device0 0)) (and t31 (<= 1 (length $b $p device0)))) (or t32 (= $b t33))))) ; by chunk-bounds
(assert (<= 0 (length $b $p device0)))
(assert (or (<= $p witness0) (<= t12 t6))) ; by max-bounds
(assert (or (<= $p witness1) (<= t34 t6))) ; by max-bounds
(assert (or (<= $b t20) (<= (x0 index0 t20) (fold.max.6 $b index0)))) ; by max-bounds
(assert (or (<= $b t28) (<= (x0 index0 t28) (fold.max.6 $b index0)))) ; by max-bounds
(assert (or t27 (<= (x0 index0 t28) t12))) ; by max-bounds
(assert (<= (x0 index0 (offset $b $p device0)) t29)) ; by max-bounds
(assert (or t19 (<= (x0 index0 t20) t34))) ; by max-bounds
(check-sat)
(pop 1)

; max: P(max) -> P(max): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(assert (not (= $a $a))) ; suppose that the claim fails
(check-sat)
(pop 1)

; max: P(max) -> P(max): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $a () Int)
(declare-fun index0 () Int)
(declare-fun fold.max (Int Int Int) Real)
(declare-fun $b () Int)
(declare-fun fold.max.6 (Int Int Int) Real)
(define-fun t7 () Real (fold.max.6 $b $p index0))
(declare-fun witness0 () Int)
(declare-fun fold.max.8 (Int Int Int) Real)
(define-fun t10 () Real (fold.max.8 $b witness0 index0))
(declare-fun witness1 () Int)
(declare-fun fold.max.10 (Int Int Int) Real)
(define-fun t13 () Real (fold.max.10 $p index0 witness1))
(declare-fun witness2 () Int)
(declare-fun x0 (Int Int Int) Real)
(define-fun t16 () Real (x0 witness0 index0 witness2))
(declare-fun witness3 () Int)
(define-fun t18 () Real (x0 witness3 index0 witness1))
(define-fun t19 () Real (fold.max.8 $b device0 index0))
(define-fun t20 () Real (fold.max.8 $b witness3 index0))
(define-fun t21 () Real (fold.max.10 $p index0 witness2))
(define-fun t22 () Real (x0 witness0 index0 witness1))
(define-fun t23 () Real (x0 device0 index0 witness2))
(define-fun t24 () Real (x0 device0 index0 witness1))
(define-fun t25 () Real (x0 witness3 index0 witness2))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $a index0)) (not (= (fold.max $p $b index0) t7)))) ; suppose that the claim fails
(assert (<= 1 $a))
(assert (<= 0 index0))
(assert (<= 1 $b))
(assert (<= 0 witness0))
(assert (and (not (<= $p witness0)) (= t10 (fold.max $p $b index0)))) ; by max-attained
(assert (<= 0 witness1))
(assert (and (not (<= $b witness1)) (= t13 t7))) ; by max-attained
(assert (<= 0 witness2))
(assert (and (not (<= $b witness2)) (= t16 t10))) ; by max-attained
(assert (<= 0 witness3))
(assert (and (not (<= $p witness3)) (= t18 t13))) ; by max-attained
(assert (or (<= $p device0) (<= t19 (fold.max $p $b index0)))) ; by max-bounds
(assert (or (<= $p witness0) (<= t10 (fold.max $p $b index0)))) ; by max-bounds
(assert (or (<= $p witness3) (<= t20 (fold.max $p $b index0)))) ; by max-bounds
(assert (or (<= $b witness2) (<= t21 t7))) ; by max-bounds
(assert (or (<= $b witness1) (<= t13 t7))) ; by max-bounds
(assert (or (<= $b witness2) (<= t16 t10))) ; by max-bounds
(assert (or (<= $b witness1) (<= t22 t10))) ; by max-bounds
(assert (or (<= $b witness2) (<= t23 t19))) ; by max-bounds
(assert (or (<= $b witness1) (<= t24 t19))) ; by max-bounds
(assert (or (<= $b witness2) (<= t25 t20))) ; by max-bounds
(assert (or (<= $b witness1) (<= t18 t20))) ; by max-bounds
(assert (or (<= $p device0) (<= t24 t13))) ; by max-bounds
(assert (or (<= $p witness0) (<= t22 t13))) ; by max-bounds
(assert (or (<= $p witness3) (<= t18 t13))) ; by max-bounds
(assert (or (<= $p device0) (<= t23 t21))) ; by max-bounds
(assert (or (<= $p witness0) (<= t16 t21))) ; by max-bounds
(assert (or (<= $p witness3) (<= t25 t21))) ; by max-bounds
(check-sat)
(pop 1)

; any: S(1) -> P(any): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(assert (not (= $a $a))) ; suppose that the claim fails
(check-sat)
(pop 1)

; any: S(1) -> P(any): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $a () Int)
(declare-fun index0 () Int)
(declare-fun fold.any (Int Int Int Int Int) Bool)
(declare-fun $b () Int)
(define-fun t6 () Bool (fold.any $p $b $p index0 0))
(declare-fun fold.any.6 (Int Int) Bool)
(declare-fun witness0 () Int)
(declare-fun fold.any.8 (Int Int Int) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t12 () Bool (fold.any.8 (length $b $p witness0) index0 (offset $b $p witness0)))
(define-fun t13 () Bool (and (not (<= $p witness0)) t12))
(define-fun t14 () Int (+ (offset $b $p witness0) (length $b $p witness0)))
(declare-fun witness1 () Int)
(declare-fun witness2 () Int)
(define-fun t17 () Bool (not (<= (length $b $p witness1) witness2)))
(define-fun t18 () Int (+ (offset $b $p witness1) witness2))
(define-fun t19 () Int (+ (offset $b $p witness1) (length $b $p witness1)))
(declare-fun x0 (Int Int) Real)
(define-fun t21 () Bool (and (not (<= $b t18)) (< 0.0 (x0 index0 t18))))
(declare-fun witness3 () Int)
(define-fun t23 () Int (+ (offset $b $p witness0) witness3))
(define-fun t24 () Bool (and (not (<= (length $b $p witness0) witness3)) (< 0.0 (x0 index0 t23))))
(define-fun t25 () Bool (fold.any.8 (length $b $p device0) index0 (offset $b $p device0)))
(define-fun t26 () Int (+ (length $b $p device0) (offset $b $p device0)))
(define-fun t27 () Bool (fold.any.8 (length $b $p witness1) index0 (offset $b $p witness1)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $a index0)) (not (= t6 (fold.any.6 $b index0))))) ; suppose that the claim fails
(assert (<= 1 $a))
(assert (<= 0 index0))
(assert (<= 1 $b))
(assert (<= 0 witness0))
(assert (or (not t6) t13)) ; by any-attained
(assert (<= 0 (length $b $p witness0)))
(assert (or (<= $p witness0) (and (<= t14 $b) (or (not (= witness0 0)) (and (= (offset $b $p witness0) 0) (<= 1 (length $b $p witness0)))) (or (not (= (+ witness0 1) $p)) (= $b t14))))) ; by chunk-bounds
(assert (<= 0 (offset $b $p witness0)))
(assert (<= 0 witness1))
(assert (<= 0 witness2))
(assert (and (not (<= $p witness1)) t17 (not (<= $b t18)))) ; by chunk-owner
(assert (<= 0 (length $b $p witness1)))
(assert (or (<= $p witness1) (and (<= t19 $b) (or (not (= witness1 0)) (and (= (offset $b $p witness1) 0) (<= 1 (length $b $p witness1)))) (or (not (= (+ witness1 1) $p)) (= $b t19))))) ; by chunk-bounds
(assert (<= 0 (offset $b $p witness1)))
(assert (or (not (fold.any.6 $b index0)) t21)) ; by any-attained
(assert (<= 0 witness3))
(assert (or (not t12) t24)) ; by any-attained
(assert (or (not (and (not (<= $p device0)) t25)) t6)) ; by any-bounds
(assert (<= 0 (length $b $p device0)))
(assert (or (<= $p device0) (and (<= t26 $b) (or (not (= device0 0)) (and (= (offset $b $p device0) 0) (<= 1 (length $b $p device0)))) (or (not (= (+ device0 1) $p)) (= $b t26))))) ; by chunk-bounds
(assert (<= 0 (offset $b $p device0)))
(assert (or (not t13) t6)) ; by any-bounds
(assert (or (not (and (not (<= $p witness1)) t27)) t6)) ; by any-bounds
(assert (or (not t21) (fold.any.6 $b index0))) ; by any-bounds
(assert (or (not (and (not (<= $b t23)) (< 0.0 (x0 index0 t23)))) (fold.any.6 $b index0))) ; by any-bounds
(assert (or (not t24) t12)) ; by any-bounds
(assert (or (not (and (not (<= (length $b $p device0) 0)) (< 0.0 (x0 index0 (offset $b $p device0))))) t25)) ; by any-bounds
(assert (or (not (and t17 (< 0.0 (x0 index0 t18)))) t27)) ; by any-bounds
(check-sat)
(pop 1)

; mean: S(1) -> P(avg) if even: output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(assert (not (= $a $a))) ; suppose that the claim fails
(check-sat)
(pop 1)

; mean: S(1) -> P(avg) if even: output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int) Real)
(declare-fun $b_ () Int)
(declare-fun index0 () Int)
(define-fun t5 () Real (fold.sum $p $b_ index0 0))
(declare-fun fold.sum.5 (Int Int) Real)
(define-fun t7 () Real (fold.sum.5 (* $b_ $p) index0))
(declare-fun fold.sum.6 (Int Int Int Int Int) Real)
(define-fun t9 () Real (fold.sum.6 $b_ $p index0 0 $b_))
(declare-fun $a () Int)
(declare-fun inverse (Real) Real)
(declare-fun fold.sum.9 (Int Int Int Int Real) Real)
(define-fun t13 () Real (fold.sum.9 $p $b_ index0 0 (to_real $b_)))
(define-fun t14 () Real (* t13 (inverse (to_real $p))))
(define-fun t15 () Real (* (inverse (to_real $b_)) (* (inverse (to_real $p)) t9)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (= t5 t7)) ; by sum-partition
(assert (<= 1 $b_))
(assert (<= 0 index0))
(assert (= t5 t9)) ; by ring, sum-fubini
(assert (and (not (<= $a index0)) (not (= t14 (* t7 (inverse (to_real (* $b_ $p)))))))) ; suppose that the claim fails
(assert (<= 1 $a))
(assert (= t13 (* (inverse (to_real $b_)) t9))) ; by ring, sum-fubini, sum-scales
(assert (= t14 t15)) ; by ring, sum-fubini, sum-scales
(assert (= t15 (* t5 (inverse (to_real (* $b_ $p)))))) ; by ring, sum-fubini
(check-sat)
(pop 1)

; scan: S(0) -> S(0): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun length (Int Int Int) Int)
(declare-fun $a () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $b () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun index1 () Int)
(declare-fun offset (Int Int Int) Int)
(declare-fun index0 () Int)
(define-fun t9 () Real (fold.sum (+ index1 1) (+ (offset $a $p device0) index0)))
(assert (or (not (and (= (length $a $p device0) (length $a $p device0)) (= $b $b))) (not (= t9 t9)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; scan: P(sum) -> P(sum): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(declare-fun $b () Int)
(assert (not (and (= $a $a) (= $b $b)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; scan: P(sum) -> P(sum): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $a () Int)
(declare-fun index0 () Int)
(declare-fun $b () Int)
(declare-fun index1 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun fold.sum.7 (Int Int Int) Real)
(define-fun t8 () Bool (= (fold.sum $p (+ index1 1) index0) (fold.sum.7 (+ index1 1) $p index0)))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $a index0)) (not (<= $b index1)) (not t8))) ; suppose that the claim fails
(assert (<= 1 $a))
(assert (<= 0 index0))
(assert (<= 1 $b))
(assert (<= 0 index1))
(assert t8) ; by ring, sum-fubini
(check-sat)
(pop 1)

; matmul: S(0), R -> S(0): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun length (Int Int Int) Int)
(declare-fun $a () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $c () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $b () Int)
(declare-fun offset (Int Int Int) Int)
(declare-fun index0 () Int)
(declare-fun index1 () Int)
(define-fun t10 () Real (fold.sum $b (+ (offset $a $p device0) index0) index1))
(assert (or (not (and (= (length $a $p device0) (length $a $p device0)) (= $c $c))) (not (= t10 t10)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; matmul: R, S(1) -> S(1): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun $a () Int)
(declare-fun length (Int Int Int) Int)
(declare-fun $c () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $b () Int)
(declare-fun index0 () Int)
(declare-fun offset (Int Int Int) Int)
(declare-fun index1 () Int)
(define-fun t10 () Real (fold.sum $b index0 (+ (offset $c $p device0) index1)))
(assert (or (not (and (= $a $a) (= (length $c $p device0) (length $c $p device0)))) (not (= t10 t10)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; matmul: S(1), S(0) -> P(sum): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(declare-fun $c () Int)
(assert (not (and (= $a $a) (= $c $c)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; matmul: S(1), S(0) -> P(sum): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int Int Int) Real)
(declare-fun $b () Int)
(declare-fun index0 () Int)
(declare-fun index1 () Int)
(define-fun t6 () Real (fold.sum $p $b $p index0 0 index1))
(declare-fun fold.sum.6 (Int Int Int) Real)
(define-fun t8 () Bool (= t6 (fold.sum.6 $b index0 index1)))
(declare-fun fold.sum.7 (Int Int Int Int Int Int) Real)
(declare-fun $a () Int)
(declare-fun $c () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t8) ; by sum-partition
(assert (<= 1 $b))
(assert (<= 0 index0))
(assert (<= 0 index1))
(assert (= t6 (fold.sum.7 $p $b $p 0 index1 index0))) ; by ring
(assert (and (not (<= $a index0)) (not (<= $c index1)) (not t8))) ; suppose that the claim fails
(assert (<= 1 $a))
(assert (<= 1 $c))
(check-sat)
(pop 1)

; matmul: P(sum), R -> P(sum): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(declare-fun $c () Int)
(assert (not (and (= $a $a) (= $c $c)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; matmul: P(sum), R -> P(sum): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $a () Int)
(declare-fun index0 () Int)
(declare-fun $c () Int)
(declare-fun index1 () Int)
(declare-fun fold.sum (Int Int Int Int) Real)
(declare-fun $b () Int)
(define-fun t8 () Real (fold.sum $p $b index0 index1))
(declare-fun fold.sum.8 (Int Int Int Int) Real)
(define-fun t10 () Real (fold.sum.8 $b $p index0 index1))
(declare-fun fold.sum.9 (Int Int Int Int) Real)
(define-fun t12 () Real (fold.sum.9 $b index1 $p index0))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (and (not (<= $a index0)) (not (<= $c index1)) (not (= t8 t10)))) ; suppose that the claim fails
(assert (<= 1 $a))
(assert (<= 0 index0))
(assert (<= 1 $c))
(assert (<= 0 index1))
(assert (<= 1 $b))
(assert (= t12 t8)) ; by ring, sum-fubini, sum-scales
(assert (= t10 t12)) ; by ring
(check-sat)
(pop 1)

; transpose: S(0) -> S(1): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun $b () Int)
(declare-fun length (Int Int Int) Int)
(declare-fun $a () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x0 (Int Int) Real)
(declare-fun offset (Int Int Int) Int)
(declare-fun index1 () Int)
(declare-fun index0 () Int)
(define-fun t9 () Real (x0 (+ (offset $a $p device0) index1) index0))
(assert (or (not (and (= $b $b) (= (length $a $p device0) (length $a $p device0)))) (not (= t9 t9)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; transpose: P(sum) -> P(sum): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun $b () Int)
(declare-fun $a () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $p () Int)
(declare-fun index1 () Int)
(declare-fun index0 () Int)
(define-fun t6 () Real (fold.sum $p index1 index0))
(assert (or (not (and (= $b $b) (= $a $a))) (not (= t6 t6)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; transpose: P(avg) -> P(avg): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun $b () Int)
(declare-fun $a () Int)
(declare-fun inverse (Real) Real)
(declare-fun $p () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun index1 () Int)
(declare-fun index0 () Int)
(define-fun t7 () Real (* (fold.sum $p index1 index0) (inverse (to_real $p))))
(assert (or (not (and (= $b $b) (= $a $a))) (not (= t7 t7)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; transpose: P(max) -> P(max): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun $b () Int)
(declare-fun $a () Int)
(declare-fun fold.max (Int Int Int) Real)
(declare-fun $p () Int)
(declare-fun index1 () Int)
(declare-fun index0 () Int)
(define-fun t6 () Real (fold.max $p index1 index0))
(assert (or (not (and (= $b $b) (= $a $a))) (not (= t6 t6)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; transpose: P(min) -> P(min): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun $b () Int)
(declare-fun $a () Int)
(declare-fun fold.min (Int Int Int) Real)
(declare-fun $p () Int)
(declare-fun index1 () Int)
(declare-fun index0 () Int)
(define-fun t6 () Real (fold.min $p index1 index0))
(assert (or (not (and (= $b $b) (= $a $a))) (not (= t6 t6)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; transpose: P(prod) -> P(prod): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun $b () Int)
(declare-fun $a () Int)
(declare-fun fold.prod (Int Int Int) Real)
(declare-fun $p () Int)
(declare-fun index1 () Int)
(declare-fun index0 () Int)
(define-fun t6 () Real (fold.prod $p index1 index0))
(assert (or (not (and (= $b $b) (= $a $a))) (not (= t6 t6)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; reshape: S(0) -> S(0) if even: output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun $b () Int)
(declare-fun $a_ () Int)
(declare-fun x0 (Int Int) Real)
(declare-fun device0 () Int)
(declare-fun index0 () Int)
(define-fun t5 () Real (x0 (+ (* $a_ device0) (div index0 $b)) (mod index0 $b)))
(assert (or (not (= (* $b $a_) (* $b $a_))) (not (= t5 t5)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; reshape: P(sum) -> P(sum): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun $b () Int)
(declare-fun $a () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $p () Int)
(declare-fun index0 () Int)
(define-fun t5 () Real (fold.sum $p (div index0 $b) (mod index0 $b)))
(assert (or (not (= (* $b $a) (* $b $a))) (not (= t5 t5)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; slice: S(0) -> S(0): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun length (Int Int Int) Int)
(declare-fun $a () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $b () Int)
(define-fun t5 () Int (+ (ite (<= 3 $b) 3 $b) (- 1)))
(declare-fun x0 (Int Int) Real)
(declare-fun offset (Int Int Int) Int)
(declare-fun index0 () Int)
(declare-fun index1 () Int)
(define-fun t10 () Real (x0 (+ (offset $a $p device0) index0) (+ index1 1)))
(assert (or (not (and (= (length $a $p device0) (length $a $p device0)) (= t5 t5))) (not (= t10 t10)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; slice: P(sum) -> P(sum): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun $a () Int)
(declare-fun $b () Int)
(define-fun t2 () Int (+ (ite (<= 3 $b) 3 $b) (- 1)))
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $p () Int)
(declare-fun index0 () Int)
(declare-fun index1 () Int)
(define-fun t7 () Real (fold.sum $p index0 (+ index1 1)))
(assert (or (not (and (= $a $a) (= t2 t2))) (not (= t7 t7)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; concat: S(0), S(0) -> S(0): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun length (Int Int Int) Int)
(declare-fun $a () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $b () Int)
(declare-fun $c () Int)
(declare-fun index1 () Int)
(declare-fun x1 (Int Int) Real)
(declare-fun offset (Int Int Int) Int)
(declare-fun index0 () Int)
(define-fun t10 () Int (+ (offset $a $p device0) index0))
(declare-fun x0 (Int Int) Real)
(define-fun t12 () Real (ite (<= $b index1) (x1 t10 (+ index1 (* (- 1) $b))) (x0 t10 index1)))
(assert (or (not (and (= (length $a $p device0) (length $a $p device0)) (= (+ $b $c) (+ $b $c)))) (not (= t12 t12)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; concat: P(sum), P(sum) -> P(sum): output 0 has the right local shape
(push 1)
(declare-fun $a () Int)
(declare-fun $b () Int)
(declare-fun $c () Int)
(assert (not (and (= $a $a) (= (+ $b $c) (+ $b $c))))) ; suppose that the claim fails
(check-sat)
(pop 1)

; concat: P(sum), P(sum) -> P(sum): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Bool) Real)
(declare-fun $b () Int)
(declare-fun index1 () Int)
(define-fun t5 () Real (fold.sum $p (<= $b index1)))
(declare-fun fold.sum.5 (Int) Real)
(declare-fun fold.sum.6 (Int) Real)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not (= t5 (ite (<= $b index1) (fold.sum.5 $p) (fold.sum.6 $p))))) ; suppose that the claim fails
(assert (<= 1 $b))
(assert (<= 0 index1))
(assert (= (+ (ite (<= $b index1) 0.0 (fold.sum.6 $p)) (ite (<= $b index1) (fold.sum.5 $p) 0.0)) t5)) ; by ring, sum-distributes, sum-scales
(check-sat)
(pop 1)

; take: S(1), R -> S(1): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun $c () Int)
(declare-fun length (Int Int Int) Int)
(declare-fun $b () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun x0 (Int Int) Real)
(declare-fun x1 (Int) Int)
(declare-fun index0 () Int)
(declare-fun offset (Int Int Int) Int)
(declare-fun index1 () Int)
(define-fun t10 () Real (x0 (x1 index0) (+ (offset $b $p device0) index1)))
(assert (or (not (and (= $c $c) (= (length $b $p device0) (length $b $p device0)))) (not (= t10 t10)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; take: S(1), R -> S(1): it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $c () Int)
(declare-fun $a () Int)
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Int)
(define-fun t7 () Bool (and (not (<= $c witness0)) (not (and (<= 0 (x1 witness0)) (not (<= $a (x1 witness0)))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $c 0 $a)) ; given
(assert (<= 1 $c))
(assert (<= 1 $a))
(assert (not (fold.all $c 0 $a))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (or (fold.all $c 0 $a) t7)) ; by all-attained
(assert (or (not t7) (not (fold.all $c 0 $a)))) ; by all-bounds
(check-sat)
(pop 1)

; take: R, S(0) -> S(0): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun length (Int Int Int) Int)
(declare-fun $c () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $b () Int)
(declare-fun x0 (Int Int) Real)
(declare-fun x1 (Int) Int)
(declare-fun index0 () Int)
(declare-fun offset (Int Int Int) Int)
(declare-fun index1 () Int)
(define-fun t10 () Real (x0 (x1 (+ index0 (offset $c $p device0))) index1))
(assert (or (not (and (= (length $c $p device0) (length $c $p device0)) (= $b $b))) (not (= t10 t10)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; take: R, S(0) -> S(0): it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $c () Int)
(declare-fun $a () Int)
(declare-fun fold.all.5 (Int Int Int Int) Bool)
(declare-fun length (Int Int Int) Int)
(declare-fun offset (Int Int Int) Int)
(define-fun t8 () Bool (fold.all.5 (length $c $p device0) 0 (offset $c $p device0) $a))
(define-fun t9 () Int (+ (offset $c $p device0) (length $c $p device0)))
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Int)
(define-fun t12 () Int (+ witness0 (offset $c $p device0)))
(define-fun t13 () Bool (not (and (<= 0 (x1 t12)) (not (<= $a (x1 t12))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $c 0 $a)) ; given
(assert (<= 1 $c))
(assert (<= 1 $a))
(assert (not t8)) ; suppose that the claim fails
(assert (<= 0 (length $c $p device0)))
(assert (or (<= $p device0) (and (<= t9 $c) (or (not (= device0 0)) (and (= (offset $c $p device0) 0) (<= 1 (length $c $p device0)))) (or (not (= (+ device0 1) $p)) (= $c t9))))) ; by chunk-bounds
(assert (<= 0 (offset $c $p device0)))
(assert (<= 0 witness0))
(assert (or t8 (and (not (<= (length $c $p device0) witness0)) t13))) ; by all-attained
(assert (or (not (and (not (<= $c t12)) t13)) (not (fold.all $c 0 $a)))) ; by all-bounds
(check-sat)
(pop 1)

; take: P(sum), R -> P(sum): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun $c () Int)
(declare-fun $b () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun $p () Int)
(declare-fun x1 (Int) Int)
(declare-fun index0 () Int)
(declare-fun index1 () Int)
(define-fun t7 () Real (fold.sum $p (x1 index0) index1))
(assert (or (not (and (= $c $c) (= $b $b))) (not (= t7 t7)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; take: P(sum), R -> P(sum): it is never so on a device that an index is out of range
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun $c () Int)
(declare-fun $a () Int)
(declare-fun witness0 () Int)
(declare-fun x1 (Int) Int)
(define-fun t7 () Bool (and (not (<= $c witness0)) (not (and (<= 0 (x1 witness0)) (not (<= $a (x1 witness0)))))))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (fold.all $c 0 $a)) ; given
(assert (<= 1 $c))
(assert (<= 1 $a))
(assert (not (fold.all $c 0 $a))) ; suppose that the claim fails
(assert (<= 0 witness0))
(assert (or (fold.all $c 0 $a) t7)) ; by all-attained
(assert (or (not t7) (not (fold.all $c 0 $a)))) ; by all-bounds
(check-sat)
(pop 1)

; size: S(1) -> R: output 0 has the right entries
(push 1)
(declare-fun $a () Int)
(assert (not (= $a $a))) ; suppose that the claim fails
(check-sat)
(pop 1)

; size: S(0) -> P(sum): output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int) Int)
(declare-fun $a () Int)
(define-fun t4 () Bool (= (fold.sum $p $a $p) $a))
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert (not t4)) ; suppose that the claim fails
(assert (<= 1 $a))
(assert t4) ; by ring, chunks-cover
(check-sat)
(pop 1)

; opaque: S(0) -> S(0): output 0 has the right local shape; output 0 has the right entries
(push 1)
(declare-fun length (Int Int Int) Int)
(declare-fun $a () Int)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun $b () Int)
(declare-fun fn.sorted (Real Int Int) Real)
(declare-fun fold.row (Int Int) Real)
(declare-fun offset (Int Int Int) Int)
(declare-fun index0 () Int)
(declare-fun index1 () Int)
(define-fun t10 () Real (fn.sorted (fold.row $b (+ (offset $a $p device0) index0)) $b index1))
(assert (or (not (and (= (length $a $p device0) (length $a $p device0)) (= $b $b))) (not (= t10 t10)))) ; suppose that the claim fails
(check-sat)
(pop 1)
