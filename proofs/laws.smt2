; verispmd proof, format 1
; laws: 64 queries, each unsat
(set-logic ALL)

; ring. Products, choices and inverses multiply out.
(push 1)
(declare-fun $a () Real)
(declare-fun inverse (Real) Real)
(declare-fun $b () Real)
(declare-fun $c () Real)
(declare-fun $choice () Bool)
(assert (= (ite (= $a 0.0) (inverse $a) (+ (* $a (inverse $a)) (- 1.0))) 0.0)) ; the inverse of 0 is taken as 0
(assert (= (ite (= $b 0.0) (inverse $b) (+ (* $b (inverse $b)) (- 1.0))) 0.0)) ; the inverse of 0 is taken as 0
(assert (= (ite (= (* $a $b) 0.0) (inverse (* $a $b)) (+ (* (* $a $b) (inverse (* $a $b))) (- 1.0))) 0.0)) ; the inverse of 0 is taken as 0
(assert (not (and (= (* $a (+ $b $c)) (+ (* $a $b) (* $a $c))) (= (+ (* (ite $choice 1.0 0.0) $a) (* (ite $choice 0.0 1.0) $b)) (ite $choice $a $b)) (= (inverse (* $a $b)) (* (inverse $a) (inverse $b)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; floor-rises. If k is the floor of x and m that of y, x <= y gives k <= m.
(push 1)
(declare-fun $k () Int)
(declare-fun $x () Real)
(declare-fun $m () Int)
(declare-fun $y () Real)
(assert (and (<= (to_real $k) $x) (< $x (to_real (+ $k 1)))))
(assert (and (<= (to_real $m) $y) (< $y (to_real (+ $m 1)))))
(assert (not (or (not (<= $x $y)) (<= $k $m)))) ; suppose that the law fails
(check-sat)
(pop 1)

; chunks-consecutive. Chunks of ceil(n/p) follow each other from 0 to n.
(push 1)
(declare-fun $size () Int)
(declare-fun $device () Int)
(declare-fun $parts () Int)
(define-fun t3 () Int (ite (>= $parts 0) (div (+ $size (- 1)) $parts) (div (- (+ $size (- 1))) (- $parts))))
(define-fun t4 () Int (+ (* $device t3) $device t3 1))
(define-fun t5 () Int (+ (* $device t3) $device))
(define-fun t6 () Int (ite (<= t5 $size) t5 $size))
(define-fun t7 () Int (ite (<= (+ t3 1) (+ (* (- 1) t6) $size)) (+ t3 1) (+ (* (- 1) t6) $size)))
(assert (not (or (not (and (<= 0 $size) (<= 0 $device) (not (<= $parts $device)))) (and (= (ite (<= 0 $size) 0 $size) 0) (= (ite (<= t4 $size) t4 $size) (+ t6 t7)) (= (ite (<= (+ (* t3 $parts) $parts) $size) (+ (* t3 $parts) $parts) $size) $size) (<= 0 t6) (<= 0 t7))))) ; suppose that the law fails
(check-sat)
(pop 1)

; chunk-bounds. A chunk lies inside the dim, and the first is not empty.
(push 1)
(declare-fun $size () Int)
(declare-fun $device () Int)
(declare-fun $parts () Int)
(define-fun t3 () Int (ite (>= $parts 0) (div (+ $size (- 1)) $parts) (div (- (+ $size (- 1))) (- $parts))))
(define-fun t4 () Int (+ (* $device t3) $device))
(define-fun t5 () Int (ite (<= t4 $size) t4 $size))
(define-fun t6 () Int (ite (<= (+ t3 1) (+ (* (- 1) t5) $size)) (+ t3 1) (+ (* (- 1) t5) $size)))
(assert (not (or (not (and (<= 0 $size) (<= 0 $device) (not (<= $parts $device)))) (and (<= (+ t5 t6) $size) (or (not (= $device 0)) (and (= t5 0) (or (not (<= 1 $size)) (<= 1 t6)))) (or (not (= (+ $device 1) $parts)) (= (+ t5 t6) $size)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; chunks-even. If n = p*m, chunk d starts at d*m and has m entries.
(push 1)
(declare-fun $size () Int)
(declare-fun $device () Int)
(declare-fun $parts () Int)
(declare-fun $m () Int)
(define-fun t4 () Int (ite (>= $parts 0) (div (+ $size (- 1)) $parts) (div (- (+ $size (- 1))) (- $parts))))
(define-fun t5 () Int (+ (* $device t4) $device))
(define-fun t6 () Int (ite (<= t5 $size) t5 $size))
(assert (not (or (not (and (<= 0 $size) (<= 0 $device) (not (<= $parts $device)) (= $size (* $m $parts)))) (and (= (* $device $m) t6) (= $m (ite (<= (+ t4 1) (+ (* (- 1) t6) $size)) (+ t4 1) (+ (* (- 1) t6) $size))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; chunks-cover, base. The lengths of the chunks add up.
(push 1)
(declare-fun $n () Int)
(declare-fun offset (Int) Int)
(declare-fun length (Int) Int)
(declare-fun fold.sum (Int) Int)
(assert (= $n 0))
(assert (and (= (offset 0) 0) (= (offset (+ $n 1)) (+ (offset $n) (length $n))) (<= 0 (offset $n)) (<= 0 (length $n)))) ; by chunks-consecutive
(assert (= (ite (<= $n 0) 0 (+ (fold.sum (+ (- 1) $n)) (length (+ (- 1) $n)))) (fold.sum $n))) ; recurrence
(assert (= (fold.sum (+ (- 1) $n)) (ite (<= (+ (- 1) $n) 0) 0 (+ (length (+ (- 2) $n)) (fold.sum (+ (- 2) $n)))))) ; recurrence
(assert (not (= (offset $n) (fold.sum $n)))) ; suppose that the law fails
(check-sat)
(pop 1)

; chunks-cover, step. The lengths of the chunks add up.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun offset (Int) Int)
(declare-fun fold.sum (Int) Int)
(declare-fun length (Int) Int)
(define-fun t5 () Int (fold.sum (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (= (offset $n) (fold.sum $n))) ; induction hypothesis
(assert (and (= (offset 0) 0) (= (offset (+ $n 1)) (+ (offset $n) (length $n))) (<= 0 (offset $n)) (<= 0 (length $n)))) ; by chunks-consecutive
(assert (= (fold.sum $next) (ite (<= $next 0) 0 (+ (length (+ $next (- 1))) t5)))) ; recurrence
(assert (= t5 (ite (<= (+ $next (- 1)) 0) 0 (+ (fold.sum (+ (- 2) $next)) (length (+ (- 2) $next)))))) ; recurrence
(assert (not (= (fold.sum $next) (offset $next)))) ; suppose that the law fails
(check-sat)
(pop 1)

; chunk-owner, base. Every index lies in some chunk.
(push 1)
(declare-fun $n () Int)
(declare-fun offset (Int) Int)
(declare-fun length (Int) Int)
(declare-fun $k () Int)
(define-fun t4 () Int (+ $k (* (- 1) (offset 0))))
(assert (= $n 0))
(assert (and (= (offset 0) 0) (= (offset (+ $n 1)) (+ (offset $n) (length $n))) (<= 0 (offset $n)) (<= 0 (length $n)))) ; by chunks-consecutive
(assert (not (or (not (and (<= 0 $k) (not (<= (offset $n) $k)))) (and (not (<= $n 0)) (<= 0 t4) (not (<= (length 0) t4)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; chunk-owner, step. Every index lies in some chunk.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $k () Int)
(declare-fun offset (Int) Int)
(declare-fun $w () Int)
(define-fun t5 () Int (+ $k (* (- 1) (offset $w))))
(declare-fun length (Int) Int)
(define-fun t7 () Bool (not (<= (length $w) t5)))
(define-fun t8 () Int (+ $k (* (- 1) (offset $n))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (<= 0 $k) (not (<= (offset $n) $k)))) (and (<= 0 $w) (not (<= $n $w)) (<= 0 t5) t7))) ; induction hypothesis
(assert (and (= (offset 0) 0) (= (offset (+ $n 1)) (+ (offset $n) (length $n))) (<= 0 (offset $n)) (<= 0 (length $n)))) ; by chunks-consecutive
(assert (not (or (not (and (<= 0 $k) (not (<= (offset $next) $k)))) (and (<= 0 $w) (not (<= $next $w)) (<= 0 t5) t7) (and (<= 0 $n) (not (<= $next $n)) (<= 0 t8) (not (<= (length $n) t8)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; index-division. A multiple of the divisor moves out of // and %.
(push 1)
(declare-fun $m () Int)
(declare-fun $k () Int)
(declare-fun $a () Int)
(assert (not (or (<= $m 0) (and (= (+ (ite (>= $m 0) (div $k $m) (div (- $k) (- $m))) $a) (ite (>= $m 0) (div (+ (* $m $a) $k) $m) (div (- (+ (* $m $a) $k)) (- $m)))) (= (ite (>= $m 0) (mod $k $m) (- (mod (- $k) (- $m)))) (ite (>= $m 0) (mod (+ (* $m $a) $k) $m) (- (mod (- (+ (* $m $a) $k)) (- $m))))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-distributes, base. The sum of two entries joined is their two sums joined.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun f (Int) Real)
(declare-fun g (Int) Real)
(declare-fun fold.sum.4 (Int) Real)
(define-fun t5 () Real (fold.sum.4 (+ (- 1) $n)))
(declare-fun fold.sum.5 (Int) Real)
(define-fun t7 () Real (fold.sum.5 (+ (- 1) $n)))
(assert (= $n 0))
(assert (= (ite (<= $n 0) 0.0 (+ (fold.sum (+ (- 1) $n)) (+ (f (+ (- 1) $n)) (g (+ (- 1) $n))))) (fold.sum $n))) ; recurrence
(assert (= (fold.sum.4 $n) (ite (<= $n 0) 0.0 (+ t5 (g (+ (- 1) $n)))))) ; recurrence
(assert (= (ite (<= $n 0) 0.0 (+ t7 (f (+ (- 1) $n)))) (fold.sum.5 $n))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum.5 (+ (- 2) $n)) (f (+ (- 2) $n)))) t7)) ; recurrence
(assert (= t5 (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum.4 (+ (- 2) $n)) (g (+ (- 2) $n)))))) ; recurrence
(assert (= (fold.sum (+ (- 1) $n)) (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum (+ (- 2) $n)) (+ (f (+ (- 2) $n)) (g (+ (- 2) $n))))))) ; recurrence
(assert (not (= (+ (fold.sum.5 $n) (fold.sum.4 $n)) (fold.sum $n)))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-distributes, step. The sum of two entries joined is their two sums joined.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun fold.sum.3 (Int) Real)
(declare-fun fold.sum.4 (Int) Real)
(define-fun t5 () Real (fold.sum.3 (+ $next (- 1))))
(declare-fun g (Int) Real)
(define-fun t7 () Real (fold.sum (+ $next (- 1))))
(declare-fun f (Int) Real)
(define-fun t9 () Real (fold.sum.4 (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (= (+ (fold.sum $n) (fold.sum.3 $n)) (fold.sum.4 $n))) ; induction hypothesis
(assert (= (fold.sum.3 $next) (ite (<= $next 0) 0.0 (+ t5 (g (+ $next (- 1))))))) ; recurrence
(assert (= (fold.sum $next) (ite (<= $next 0) 0.0 (+ t7 (f (+ $next (- 1))))))) ; recurrence
(assert (= (ite (<= $next 0) 0.0 (+ t9 (+ (f (+ $next (- 1))) (g (+ $next (- 1)))))) (fold.sum.4 $next))) ; recurrence
(assert (= t9 (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum.4 (+ (- 2) $next)) (+ (f (+ (- 2) $next)) (g (+ (- 2) $next))))))) ; recurrence
(assert (= t7 (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum (+ (- 2) $next)) (f (+ (- 2) $next)))))) ; recurrence
(assert (= t5 (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum.3 (+ (- 2) $next)) (g (+ (- 2) $next)))))) ; recurrence
(assert (not (= (fold.sum.4 $next) (+ (fold.sum $next) (fold.sum.3 $next))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-congruence, base. Two sums of one length are equal unless some two entries differ.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun f (Int) Real)
(declare-fun fold.sum.3 (Int) Real)
(define-fun t4 () Real (fold.sum.3 (+ (- 1) $n)))
(declare-fun g (Int) Real)
(assert (= $n 0))
(assert (= (ite (<= $n 0) 0.0 (+ (fold.sum (+ (- 1) $n)) (f (+ (- 1) $n)))) (fold.sum $n))) ; recurrence
(assert (= (fold.sum.3 $n) (ite (<= $n 0) 0.0 (+ t4 (g (+ (- 1) $n)))))) ; recurrence
(assert (= t4 (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum.3 (+ (- 2) $n)) (g (+ (- 2) $n)))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.sum (+ (- 1) $n)))) ; recurrence
(assert (not (or (= (fold.sum.3 $n) (fold.sum $n)) (and (not (<= $n 0)) (not (= (f 0) (g 0))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-congruence, step. Two sums of one length are equal unless some two entries differ.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun fold.sum.3 (Int) Real)
(declare-fun $w () Int)
(declare-fun f (Int) Real)
(declare-fun g (Int) Real)
(define-fun t7 () Real (fold.sum.3 (+ $next (- 1))))
(define-fun t8 () Real (fold.sum (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (= (fold.sum $n) (fold.sum.3 $n)) (and (<= 0 $w) (not (<= $n $w)) (not (= (f $w) (g $w)))))) ; induction hypothesis
(assert (= (fold.sum.3 $next) (ite (<= $next 0) 0.0 (+ t7 (f (+ $next (- 1))))))) ; recurrence
(assert (= (fold.sum $next) (ite (<= $next 0) 0.0 (+ t8 (g (+ $next (- 1))))))) ; recurrence
(assert (= t8 (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum (+ (- 2) $next)) (g (+ (- 2) $next)))))) ; recurrence
(assert (= t7 (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum.3 (+ (- 2) $next)) (f (+ (- 2) $next)))))) ; recurrence
(assert (not (or (= (fold.sum $next) (fold.sum.3 $next)) (and (<= 0 $w) (not (<= $next $w)) (not (= (f $w) (g $w)))) (and (<= 0 $n) (not (<= $next $n)) (not (= (f $n) (g $n))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-of-empty-sums, base. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $m () Int)
(define-fun t3 () Real (fold.sum (+ (- 1) $n) $m))
(declare-fun fold.sum.3 (Int Int) Real)
(define-fun t5 () Real (fold.sum.3 $m (+ (- 1) $n)))
(declare-fun f (Int Int) Real)
(assert (= $n 0))
(assert (= (fold.sum $n $m) (ite (<= $n 0) 0.0 (+ t3 t5)))) ; recurrence
(assert (= t5 (ite (<= $m 0) 0.0 (+ (fold.sum.3 (+ $m (- 1)) (+ (- 1) $n)) (f (+ $m (- 1)) (+ (- 1) $n)))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum (+ (- 2) $n) $m) (fold.sum.3 $m (+ (- 2) $n)))) t3)) ; recurrence
(assert (not (or (not (= $m 0)) (= (fold.sum $n $m) 0.0)))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-of-empty-sums, step. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.sum (Int Int) Real)
(define-fun t4 () Real (fold.sum (+ $next (- 1)) $m))
(declare-fun fold.sum.4 (Int Int) Real)
(define-fun t6 () Real (fold.sum.4 $m (+ $next (- 1))))
(declare-fun f (Int Int) Real)
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (= $m 0)) (= (fold.sum $n $m) 0.0))) ; induction hypothesis
(assert (= (fold.sum $next $m) (ite (<= $next 0) 0.0 (+ t4 t6)))) ; recurrence
(assert (= (ite (<= $m 0) 0.0 (+ (fold.sum.4 (+ $m (- 1)) (+ $next (- 1))) (f (+ $m (- 1)) (+ $next (- 1))))) t6)) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum (+ (- 2) $next) $m) (fold.sum.4 $m (+ (- 2) $next)))) t4)) ; recurrence
(assert (not (or (not (= $m 0)) (= (fold.sum $next $m) 0.0)))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-of-longer-sums, base. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $a () Int)
(define-fun t3 () Real (fold.sum (+ (- 1) $n) $a))
(declare-fun fold.sum.3 (Int Int) Real)
(define-fun t5 () Real (fold.sum.3 $a (+ (- 1) $n)))
(declare-fun fold.sum.4 (Int Int) Real)
(declare-fun $m () Int)
(define-fun t8 () Real (fold.sum.4 (+ (- 1) $n) $m))
(declare-fun f (Int Int) Real)
(define-fun t10 () Real (fold.sum (+ (- 1) $n) $m))
(define-fun t11 () Real (fold.sum.3 $m (+ (- 1) $n)))
(assert (= $n 0))
(assert (= (ite (<= $n 0) 0.0 (+ t3 t5)) (fold.sum $n $a))) ; recurrence
(assert (= (ite (<= $n 0) 0.0 (+ t8 (f $m (+ (- 1) $n)))) (fold.sum.4 $n $m))) ; recurrence
(assert (= (fold.sum $n $m) (ite (<= $n 0) 0.0 (+ t10 t11)))) ; recurrence
(assert (= t11 (ite (<= $m 0) 0.0 (+ (fold.sum.3 (+ $m (- 1)) (+ (- 1) $n)) (f (+ $m (- 1)) (+ (- 1) $n)))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum (+ (- 2) $n) $m) (fold.sum.3 $m (+ (- 2) $n)))) t10)) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum.4 (+ (- 2) $n) $m) (f $m (+ (- 2) $n)))) t8)) ; recurrence
(assert (= (ite (<= $a 0) 0.0 (+ (fold.sum.3 (+ $a (- 1)) (+ (- 1) $n)) (f (+ $a (- 1)) (+ (- 1) $n)))) t5)) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum (+ (- 2) $n) $a) (fold.sum.3 $a (+ (- 2) $n)))) t3)) ; recurrence
(assert (not (or (not (and (<= 0 $m) (= $a (+ $m 1)))) (= (+ (fold.sum $n $m) (fold.sum.4 $n $m)) (fold.sum $n $a))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-of-longer-sums, step. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun $a () Int)
(define-fun t4 () Bool (not (and (<= 0 $m) (= $a (+ $m 1)))))
(declare-fun fold.sum (Int Int) Real)
(declare-fun fold.sum.5 (Int Int) Real)
(define-fun t7 () Real (fold.sum.5 (+ $next (- 1)) $m))
(declare-fun f (Int Int) Real)
(define-fun t9 () Real (fold.sum (+ $next (- 1)) $m))
(declare-fun fold.sum.7 (Int Int) Real)
(define-fun t11 () Real (fold.sum.7 $m (+ $next (- 1))))
(define-fun t12 () Real (fold.sum (+ $next (- 1)) $a))
(define-fun t13 () Real (fold.sum.7 $a (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or t4 (= (+ (fold.sum $n $m) (fold.sum.5 $n $m)) (fold.sum $n $a)))) ; induction hypothesis
(assert (= (fold.sum.5 $next $m) (ite (<= $next 0) 0.0 (+ t7 (f $m (+ $next (- 1))))))) ; recurrence
(assert (= (fold.sum $next $m) (ite (<= $next 0) 0.0 (+ t9 t11)))) ; recurrence
(assert (= (ite (<= $next 0) 0.0 (+ t12 t13)) (fold.sum $next $a))) ; recurrence
(assert (= (ite (<= $a 0) 0.0 (+ (fold.sum.7 (+ $a (- 1)) (+ $next (- 1))) (f (+ $a (- 1)) (+ $next (- 1))))) t13)) ; recurrence
(assert (= t12 (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum (+ (- 2) $next) $a) (fold.sum.7 $a (+ (- 2) $next)))))) ; recurrence
(assert (= (ite (<= $m 0) 0.0 (+ (fold.sum.7 (+ $m (- 1)) (+ $next (- 1))) (f (+ $m (- 1)) (+ $next (- 1))))) t11)) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum (+ (- 2) $next) $m) (fold.sum.7 $m (+ (- 2) $next)))) t9)) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum.5 (+ (- 2) $next) $m) (f $m (+ (- 2) $next)))) t7)) ; recurrence
(assert (not (or t4 (= (fold.sum $next $a) (+ (fold.sum $next $m) (fold.sum.5 $next $m)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-fubini, base. Two nested sums may be swapped.
(push 1)
(declare-fun $n () Int)
(declare-fun $k () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $next () Int)
(declare-fun fold.sum.4 (Int Int) Real)
(declare-fun fold.sum.5 (Int Int) Real)
(define-fun t6 () Real (fold.sum.5 (+ (- 1) $n) $k))
(define-fun t7 () Real (fold.sum.4 $k (+ (- 1) $n)))
(define-fun t8 () Real (fold.sum (+ $k (- 1)) $n))
(declare-fun fold.sum.6 (Int Int) Real)
(define-fun t10 () Real (fold.sum.6 $n (+ $k (- 1))))
(declare-fun f (Int Int) Real)
(define-fun t12 () Real (f (+ (- 1) $n) (+ $k (- 1))))
(assert (= $n 0))
(assert (or (not (<= 0 $k)) (not (= $n 0)) (= (fold.sum $k $n) 0.0))) ; by sum-of-empty-sums
(assert (or (not (<= 0 $k)) (not (and (<= 0 $n) (= (+ $n 1) $next))) (= (+ (fold.sum $k $n) (fold.sum.4 $k $n)) (fold.sum $k $next)))) ; by sum-of-longer-sums
(assert (= (ite (<= $n 0) 0.0 (+ t6 t7)) (fold.sum.5 $n $k))) ; recurrence
(assert (= (ite (<= $k 0) 0.0 (+ t8 t10)) (fold.sum $k $n))) ; recurrence
(assert (= (ite (<= $n 0) 0.0 (+ (fold.sum.6 (+ (- 1) $n) (+ $k (- 1))) t12)) t10)) ; recurrence
(assert (= t8 (ite (<= (+ $k (- 1)) 0) 0.0 (+ (fold.sum (+ $k (- 2)) $n) (fold.sum.6 $n (+ $k (- 2))))))) ; recurrence
(assert (= (ite (<= $k 0) 0.0 (+ (fold.sum.4 (+ $k (- 1)) (+ (- 1) $n)) t12)) t7)) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum.5 (+ (- 2) $n) $k) (fold.sum.4 $k (+ (- 2) $n)))) t6)) ; recurrence
(assert (not (or (not (<= 0 $k)) (= (fold.sum $k $n) (fold.sum.5 $n $k))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-fubini, step. Two nested sums may be swapped.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(define-fun t2 () Bool (and (<= 0 $n) (= (+ $n 1) $next)))
(declare-fun $k () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun fold.sum.4 (Int Int) Real)
(declare-fun fold.sum.5 (Int Int) Real)
(define-fun t7 () Real (fold.sum.4 (+ $next (- 1)) $k))
(define-fun t8 () Real (fold.sum.5 $k (+ $next (- 1))))
(define-fun t9 () Real (fold.sum (+ $k (- 1)) $next))
(declare-fun fold.sum.6 (Int Int) Real)
(define-fun t11 () Real (fold.sum.6 $next (+ $k (- 1))))
(declare-fun f (Int Int) Real)
(define-fun t13 () Real (f (+ $next (- 1)) (+ $k (- 1))))
(assert t2)
(assert (or (not (<= 0 $k)) (= (fold.sum $k $n) (fold.sum.4 $n $k)))) ; induction hypothesis
(assert (or (not (<= 0 $k)) (not (= $n 0)) (= (fold.sum $k $n) 0.0))) ; by sum-of-empty-sums
(assert (or (not (<= 0 $k)) (not t2) (= (+ (fold.sum $k $n) (fold.sum.5 $k $n)) (fold.sum $k $next)))) ; by sum-of-longer-sums
(assert (= (ite (<= $next 0) 0.0 (+ t7 t8)) (fold.sum.4 $next $k))) ; recurrence
(assert (= (ite (<= $k 0) 0.0 (+ t9 t11)) (fold.sum $k $next))) ; recurrence
(assert (= (ite (<= $next 0) 0.0 (+ (fold.sum.6 (+ $next (- 1)) (+ $k (- 1))) t13)) t11)) ; recurrence
(assert (= (ite (<= (+ $k (- 1)) 0) 0.0 (+ (fold.sum (+ $k (- 2)) $next) (fold.sum.6 $next (+ $k (- 2))))) t9)) ; recurrence
(assert (= (ite (<= $k 0) 0.0 (+ (fold.sum.5 (+ $k (- 1)) (+ $next (- 1))) t13)) t8)) ; recurrence
(assert (= t7 (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum.4 (+ (- 2) $next) $k) (fold.sum.5 $k (+ (- 2) $next)))))) ; recurrence
(assert (not (or (not (<= 0 $k)) (= (fold.sum $k $next) (fold.sum.4 $next $k))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-range-split, base. A sum may be cut in two at any index.
(push 1)
(declare-fun $n () Int)
(declare-fun $m () Int)
(declare-fun fold.sum (Int) Real)
(define-fun t3 () Real (fold.sum (+ $m (- 1) $n)))
(declare-fun f (Int) Real)
(declare-fun fold.sum.4 (Int Int) Real)
(define-fun t6 () Real (fold.sum.4 (+ (- 1) $n) $m))
(assert (= $n 0))
(assert (= (ite (<= (+ $m $n) 0) 0.0 (+ t3 (f (+ $m (- 1) $n)))) (fold.sum (+ $m $n)))) ; recurrence
(assert (= (ite (<= $n 0) 0.0 (+ t6 (f (+ $m (- 1) $n)))) (fold.sum.4 $n $m))) ; recurrence
(assert (= (fold.sum $m) (ite (<= $m 0) 0.0 (+ (fold.sum (+ $m (- 1))) (f (+ $m (- 1))))))) ; recurrence
(assert (= (ite (<= (+ $m (- 1)) 0) 0.0 (+ (fold.sum (+ $m (- 2))) (f (+ $m (- 2))))) (fold.sum (+ $m (- 1))))) ; recurrence
(assert (= t6 (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum.4 (+ (- 2) $n) $m) (f (+ $m (- 2) $n)))))) ; recurrence
(assert (= t3 (ite (<= (+ $m (- 1) $n) 0) 0.0 (+ (fold.sum (+ $m (- 2) $n)) (f (+ $m (- 2) $n)))))) ; recurrence
(assert (not (or (not (<= 0 $m)) (= (+ (fold.sum $m) (fold.sum.4 $n $m)) (fold.sum (+ $m $n)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-range-split, step. A sum may be cut in two at any index.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun fold.sum.4 (Int Int) Real)
(define-fun t5 () Real (fold.sum.4 (+ $next (- 1)) $m))
(declare-fun f (Int) Real)
(define-fun t7 () Real (fold.sum (+ $m $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (<= 0 $m)) (= (+ (fold.sum $m) (fold.sum.4 $n $m)) (fold.sum (+ $m $n))))) ; induction hypothesis
(assert (= (ite (<= $next 0) 0.0 (+ t5 (f (+ $m $next (- 1))))) (fold.sum.4 $next $m))) ; recurrence
(assert (= (fold.sum $m) (ite (<= $m 0) 0.0 (+ (fold.sum (+ $m (- 1))) (f (+ $m (- 1))))))) ; recurrence
(assert (= (ite (<= (+ $m $next) 0) 0.0 (+ t7 (f (+ $m $next (- 1))))) (fold.sum (+ $m $next)))) ; recurrence
(assert (= (ite (<= (+ $m $next (- 1)) 0) 0.0 (+ (fold.sum (+ $m (- 2) $next)) (f (+ $m (- 2) $next)))) t7)) ; recurrence
(assert (= (ite (<= (+ $m (- 1)) 0) 0.0 (+ (fold.sum (+ $m (- 2))) (f (+ $m (- 2))))) (fold.sum (+ $m (- 1))))) ; recurrence
(assert (= t5 (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum.4 (+ (- 2) $next) $m) (f (+ $m (- 2) $next)))))) ; recurrence
(assert (not (or (not (<= 0 $m)) (= (fold.sum (+ $m $next)) (+ (fold.sum $m) (fold.sum.4 $next $m)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-partition, base. The sum over consecutive chunks of each chunk's sum is the sum of all.
(push 1)
(declare-fun $n () Int)
(declare-fun offset (Int) Int)
(declare-fun length (Int) Int)
(define-fun t3 () Int (+ (offset $n) (length $n)))
(declare-fun fold.sum (Int) Real)
(declare-fun fold.sum.4 (Int Int) Real)
(define-fun t6 () Real (fold.sum (+ (offset $n) (- 1))))
(declare-fun f (Int) Real)
(declare-fun fold.sum.6 (Int Int) Real)
(define-fun t9 () Real (fold.sum.6 (+ (- 1) $n) 0))
(define-fun t10 () Real (fold.sum.4 (length (+ (- 1) $n)) (offset (+ (- 1) $n))))
(assert (= $n 0))
(assert (and (= (offset 0) 0) (= (offset (+ $n 1)) t3) (<= 0 (offset $n)) (<= 0 (length $n)))) ; by chunks-consecutive
(assert (or (not (<= 0 (length $n))) (not (<= 0 (offset $n))) (= (+ (fold.sum (offset $n)) (fold.sum.4 (length $n) (offset $n))) (fold.sum t3)))) ; by sum-range-split
(assert (= (ite (<= (offset $n) 0) 0.0 (+ t6 (f (+ (offset $n) (- 1))))) (fold.sum (offset $n)))) ; recurrence
(assert (= (fold.sum.6 $n 0) (ite (<= $n 0) 0.0 (+ t9 t10)))) ; recurrence
(assert (= t10 (ite (<= (length (+ (- 1) $n)) 0) 0.0 (+ (fold.sum.4 (+ (- 1) (length (+ (- 1) $n))) (offset (+ (- 1) $n))) (f (+ (offset (+ (- 1) $n)) (- 1) (length (+ (- 1) $n)))))))) ; recurrence
(assert (= t9 (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum.6 (+ (- 2) $n) 0) (fold.sum.4 (length (+ (- 2) $n)) (offset (+ (- 2) $n))))))) ; recurrence
(assert (= (ite (<= (+ (offset $n) (- 1)) 0) 0.0 (+ (fold.sum (+ (offset $n) (- 2))) (f (+ (offset $n) (- 2))))) t6)) ; recurrence
(assert (not (= (fold.sum.6 $n 0) (fold.sum (offset $n))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-partition, step. The sum over consecutive chunks of each chunk's sum is the sum of all.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun fold.sum.3 (Int) Real)
(declare-fun offset (Int) Int)
(declare-fun length (Int) Int)
(define-fun t6 () Int (+ (offset $n) (length $n)))
(declare-fun fold.sum.6 (Int Int) Real)
(define-fun t8 () Real (fold.sum.3 (+ (- 1) (offset $next))))
(declare-fun f (Int) Real)
(define-fun t10 () Real (fold.sum.3 (offset $next)))
(define-fun t11 () Real (fold.sum (+ $next (- 1)) 0))
(define-fun t12 () Real (fold.sum.6 (length (+ $next (- 1))) (offset (+ $next (- 1)))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (= (fold.sum $n 0) (fold.sum.3 (offset $n)))) ; induction hypothesis
(assert (and (= (offset 0) 0) (= (offset (+ $n 1)) t6) (<= 0 (offset $n)) (<= 0 (length $n)))) ; by chunks-consecutive
(assert (or (not (<= 0 (length $n))) (not (<= 0 (offset $n))) (= (+ (fold.sum.3 (offset $n)) (fold.sum.6 (length $n) (offset $n))) (fold.sum.3 t6)))) ; by sum-range-split
(assert (= (ite (<= (offset $next) 0) 0.0 (+ t8 (f (+ (- 1) (offset $next))))) t10)) ; recurrence
(assert (= (ite (<= $next 0) 0.0 (+ t11 t12)) (fold.sum $next 0))) ; recurrence
(assert (= t12 (ite (<= (length (+ $next (- 1))) 0) 0.0 (+ (fold.sum.6 (+ (length (+ $next (- 1))) (- 1)) (offset (+ $next (- 1)))) (f (+ (length (+ $next (- 1))) (offset (+ $next (- 1))) (- 1))))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum (+ (- 2) $next) 0) (fold.sum.6 (length (+ (- 2) $next)) (offset (+ (- 2) $next))))) t11)) ; recurrence
(assert (= (ite (<= (+ (- 1) (offset $next)) 0) 0.0 (+ (fold.sum.3 (+ (- 2) (offset $next))) (f (+ (- 2) (offset $next))))) t8)) ; recurrence
(assert (not (= (fold.sum $next 0) t10))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-scales, base. A factor that does not vary moves out of a sum.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun f (Int) Real)
(declare-fun fold.sum.3 (Int Real) Real)
(declare-fun $c () Real)
(define-fun t5 () Real (fold.sum.3 (+ (- 1) $n) $c))
(assert (= $n 0))
(assert (= (ite (<= $n 0) 0.0 (+ (fold.sum (+ (- 1) $n)) (f (+ (- 1) $n)))) (fold.sum $n))) ; recurrence
(assert (= (ite (<= $n 0) 0.0 (+ t5 (* $c (f (+ (- 1) $n))))) (fold.sum.3 $n $c))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum.3 (+ (- 2) $n) $c) (* $c (f (+ (- 2) $n))))) t5)) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.sum (+ (- 1) $n)))) ; recurrence
(assert (not (= (fold.sum.3 $n $c) (* $c (fold.sum $n))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-scales, step. A factor that does not vary moves out of a sum.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun $c () Real)
(declare-fun fold.sum.4 (Int) Real)
(define-fun t5 () Real (fold.sum (+ $next (- 1)) $c))
(declare-fun f (Int) Real)
(define-fun t7 () Real (fold.sum.4 (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (= (fold.sum $n $c) (* $c (fold.sum.4 $n)))) ; induction hypothesis
(assert (= (ite (<= $next 0) 0.0 (+ t5 (* $c (f (+ $next (- 1)))))) (fold.sum $next $c))) ; recurrence
(assert (= (fold.sum.4 $next) (ite (<= $next 0) 0.0 (+ t7 (f (+ $next (- 1))))))) ; recurrence
(assert (= t7 (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum.4 (+ (- 2) $next)) (f (+ (- 2) $next)))))) ; recurrence
(assert (= t5 (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum (+ (- 2) $next) $c) (* $c (f (+ (- 2) $next))))))) ; recurrence
(assert (not (= (* $c (fold.sum.4 $next)) (fold.sum $next $c)))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-constant, base. The sum of n equal entries is n times one.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.sum (Int Real) Real)
(declare-fun $c () Real)
(define-fun t3 () Real (fold.sum (+ (- 1) $n) $c))
(assert (= $n 0))
(assert (= (ite (<= $n 0) 0.0 (+ t3 $c)) (fold.sum $n $c))) ; recurrence
(assert (= t3 (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum (+ (- 2) $n) $c) $c)))) ; recurrence
(assert (not (= (* (to_real $n) $c) (fold.sum $n $c)))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-constant, step. The sum of n equal entries is n times one.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $c () Real)
(declare-fun fold.sum (Int Real) Real)
(define-fun t4 () Real (fold.sum (+ $next (- 1)) $c))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (= (* (to_real $n) $c) (fold.sum $n $c))) ; induction hypothesis
(assert (= (ite (<= $next 0) 0.0 (+ t4 $c)) (fold.sum $next $c))) ; recurrence
(assert (= t4 (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum (+ (- 2) $next) $c) $c)))) ; recurrence
(assert (not (= (* (to_real $next) $c) (fold.sum $next $c)))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-bounds, base. Some entry is at most the average.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun f (Int) Real)
(assert (= $n 0))
(assert (= (ite (<= $n 0) 0.0 (+ (fold.sum (+ (- 1) $n)) (f (+ (- 1) $n)))) (fold.sum $n))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.sum (+ (- 1) $n)))) ; recurrence
(assert (not (and (or (not (= $n 0)) (= (fold.sum $n) 0.0)) (or (<= $n 0) (and (not (<= $n 0)) (<= (* (to_real $n) (f 0)) (fold.sum $n))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-bounds, step. Some entry is at most the average.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun $w () Int)
(declare-fun f (Int) Real)
(define-fun t5 () Real (fold.sum (+ $next (- 1))))
(define-fun t6 () Bool (or (not (= $next 0)) (= (fold.sum $next) 0.0)))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (and (or (not (= $n 0)) (= (fold.sum $n) 0.0)) (or (<= $n 0) (and (<= 0 $w) (not (<= $n $w)) (<= (* (to_real $n) (f $w)) (fold.sum $n)))))) ; induction hypothesis
(assert (= (fold.sum $next) (ite (<= $next 0) 0.0 (+ t5 (f (+ $next (- 1))))))) ; recurrence
(assert (= t5 (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum (+ (- 2) $next)) (f (+ (- 2) $next)))))) ; recurrence
(assert (not (or (and t6 (or (<= $next 0) (and (<= 0 $w) (not (<= $next $w)) (<= (* (to_real $next) (f $w)) (fold.sum $next))))) (and t6 (or (<= $next 0) (and (<= 0 $n) (not (<= $next $n)) (<= (* (to_real $next) (f $n)) (fold.sum $next)))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-bounds-above, base. Some entry is at least the average.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun f (Int) Real)
(assert (= $n 0))
(assert (= (ite (<= $n 0) 0.0 (+ (fold.sum (+ (- 1) $n)) (f (+ (- 1) $n)))) (fold.sum $n))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.sum (+ (- 1) $n)))) ; recurrence
(assert (not (and (or (not (= $n 0)) (= (fold.sum $n) 0.0)) (or (<= $n 0) (and (not (<= $n 0)) (<= (fold.sum $n) (* (to_real $n) (f 0)))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-bounds-above, step. Some entry is at least the average.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun $w () Int)
(declare-fun f (Int) Real)
(define-fun t5 () Real (fold.sum (+ $next (- 1))))
(define-fun t6 () Bool (or (not (= $next 0)) (= (fold.sum $next) 0.0)))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (and (or (not (= $n 0)) (= (fold.sum $n) 0.0)) (or (<= $n 0) (and (<= 0 $w) (not (<= $n $w)) (<= (fold.sum $n) (* (to_real $n) (f $w))))))) ; induction hypothesis
(assert (= (fold.sum $next) (ite (<= $next 0) 0.0 (+ t5 (f (+ $next (- 1))))))) ; recurrence
(assert (= t5 (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum (+ (- 2) $next)) (f (+ (- 2) $next)))))) ; recurrence
(assert (not (or (and t6 (or (<= $next 0) (and (<= 0 $w) (not (<= $next $w)) (<= (fold.sum $next) (* (to_real $next) (f $w)))))) (and t6 (or (<= $next 0) (and (<= 0 $n) (not (<= $next $n)) (<= (fold.sum $next) (* (to_real $next) (f $n))))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-distributes, base. The prod of two entries joined is their two prods joined.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.prod (Int) Real)
(declare-fun g (Int) Real)
(declare-fun fold.prod.3 (Int) Real)
(define-fun t4 () Real (fold.prod.3 (+ (- 1) $n)))
(declare-fun f (Int) Real)
(declare-fun fold.prod.5 (Int) Real)
(define-fun t7 () Real (fold.prod.5 (+ (- 1) $n)))
(assert (= $n 0))
(assert (= (ite (<= $n 0) 1.0 (* (fold.prod (+ (- 1) $n)) (g (+ (- 1) $n)))) (fold.prod $n))) ; recurrence
(assert (= (ite (<= $n 0) 1.0 (* t4 (f (+ (- 1) $n)))) (fold.prod.3 $n))) ; recurrence
(assert (= (ite (<= $n 0) 1.0 (* t7 (* (f (+ (- 1) $n)) (g (+ (- 1) $n))))) (fold.prod.5 $n))) ; recurrence
(assert (= t7 (ite (<= (+ (- 1) $n) 0) 1.0 (* (fold.prod.5 (+ (- 2) $n)) (* (f (+ (- 2) $n)) (g (+ (- 2) $n))))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 1.0 (* (fold.prod.3 (+ (- 2) $n)) (f (+ (- 2) $n)))) t4)) ; recurrence
(assert (= (fold.prod (+ (- 1) $n)) (ite (<= (+ (- 1) $n) 0) 1.0 (* (fold.prod (+ (- 2) $n)) (g (+ (- 2) $n)))))) ; recurrence
(assert (not (= (fold.prod.5 $n) (* (fold.prod.3 $n) (fold.prod $n))))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-distributes, step. The prod of two entries joined is their two prods joined.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.prod (Int) Real)
(declare-fun fold.prod.3 (Int) Real)
(declare-fun fold.prod.4 (Int) Real)
(define-fun t5 () Real (fold.prod (+ $next (- 1))))
(declare-fun f (Int) Real)
(declare-fun g (Int) Real)
(define-fun t8 () Real (fold.prod.4 (+ $next (- 1))))
(define-fun t9 () Real (fold.prod.3 (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (= (fold.prod $n) (* (fold.prod.3 $n) (fold.prod.4 $n)))) ; induction hypothesis
(assert (= (ite (<= $next 0) 1.0 (* t5 (* (f (+ $next (- 1))) (g (+ $next (- 1)))))) (fold.prod $next))) ; recurrence
(assert (= (fold.prod.4 $next) (ite (<= $next 0) 1.0 (* t8 (g (+ $next (- 1))))))) ; recurrence
(assert (= (fold.prod.3 $next) (ite (<= $next 0) 1.0 (* t9 (f (+ $next (- 1))))))) ; recurrence
(assert (= t9 (ite (<= (+ $next (- 1)) 0) 1.0 (* (fold.prod.3 (+ (- 2) $next)) (f (+ (- 2) $next)))))) ; recurrence
(assert (= t8 (ite (<= (+ $next (- 1)) 0) 1.0 (* (fold.prod.4 (+ (- 2) $next)) (g (+ (- 2) $next)))))) ; recurrence
(assert (= t5 (ite (<= (+ $next (- 1)) 0) 1.0 (* (fold.prod (+ (- 2) $next)) (* (f (+ (- 2) $next)) (g (+ (- 2) $next))))))) ; recurrence
(assert (not (= (* (fold.prod.3 $next) (fold.prod.4 $next)) (fold.prod $next)))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-congruence, base. Two prods of one length are equal unless some two entries differ.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.prod (Int) Real)
(declare-fun g (Int) Real)
(declare-fun fold.prod.3 (Int) Real)
(define-fun t4 () Real (fold.prod.3 (+ (- 1) $n)))
(declare-fun f (Int) Real)
(assert (= $n 0))
(assert (= (ite (<= $n 0) 1.0 (* (fold.prod (+ (- 1) $n)) (g (+ (- 1) $n)))) (fold.prod $n))) ; recurrence
(assert (= (ite (<= $n 0) 1.0 (* t4 (f (+ (- 1) $n)))) (fold.prod.3 $n))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 1.0 (* (fold.prod.3 (+ (- 2) $n)) (f (+ (- 2) $n)))) t4)) ; recurrence
(assert (= (fold.prod (+ (- 1) $n)) (ite (<= (+ (- 1) $n) 0) 1.0 (* (fold.prod (+ (- 2) $n)) (g (+ (- 2) $n)))))) ; recurrence
(assert (not (or (= (fold.prod.3 $n) (fold.prod $n)) (and (not (<= $n 0)) (not (= (f 0) (g 0))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-congruence, step. Two prods of one length are equal unless some two entries differ.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.prod (Int) Real)
(declare-fun fold.prod.3 (Int) Real)
(declare-fun $w () Int)
(declare-fun f (Int) Real)
(declare-fun g (Int) Real)
(define-fun t7 () Real (fold.prod.3 (+ $next (- 1))))
(define-fun t8 () Real (fold.prod (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (= (fold.prod $n) (fold.prod.3 $n)) (and (<= 0 $w) (not (<= $n $w)) (not (= (f $w) (g $w)))))) ; induction hypothesis
(assert (= (fold.prod.3 $next) (ite (<= $next 0) 1.0 (* t7 (g (+ $next (- 1))))))) ; recurrence
(assert (= (fold.prod $next) (ite (<= $next 0) 1.0 (* t8 (f (+ $next (- 1))))))) ; recurrence
(assert (= t8 (ite (<= (+ $next (- 1)) 0) 1.0 (* (fold.prod (+ (- 2) $next)) (f (+ (- 2) $next)))))) ; recurrence
(assert (= t7 (ite (<= (+ $next (- 1)) 0) 1.0 (* (fold.prod.3 (+ (- 2) $next)) (g (+ (- 2) $next)))))) ; recurrence
(assert (not (or (= (fold.prod $next) (fold.prod.3 $next)) (and (<= 0 $w) (not (<= $next $w)) (not (= (f $w) (g $w)))) (and (<= 0 $n) (not (<= $next $n)) (not (= (f $n) (g $n))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-of-empty-prods, base. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.prod (Int Int) Real)
(declare-fun $m () Int)
(define-fun t3 () Real (fold.prod (+ (- 1) $n) $m))
(declare-fun fold.prod.3 (Int Int) Real)
(define-fun t5 () Real (fold.prod.3 $m (+ (- 1) $n)))
(declare-fun f (Int Int) Real)
(assert (= $n 0))
(assert (= (ite (<= $n 0) 1.0 (* t3 t5)) (fold.prod $n $m))) ; recurrence
(assert (= (ite (<= $m 0) 1.0 (* (fold.prod.3 (+ $m (- 1)) (+ (- 1) $n)) (f (+ $m (- 1)) (+ (- 1) $n)))) t5)) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 1.0 (* (fold.prod (+ (- 2) $n) $m) (fold.prod.3 $m (+ (- 2) $n)))) t3)) ; recurrence
(assert (not (or (not (= $m 0)) (= (fold.prod $n $m) 1.0)))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-of-empty-prods, step. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.prod (Int Int) Real)
(define-fun t4 () Real (fold.prod (+ $next (- 1)) $m))
(declare-fun fold.prod.4 (Int Int) Real)
(define-fun t6 () Real (fold.prod.4 $m (+ $next (- 1))))
(declare-fun f (Int Int) Real)
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (= $m 0)) (= (fold.prod $n $m) 1.0))) ; induction hypothesis
(assert (= (fold.prod $next $m) (ite (<= $next 0) 1.0 (* t4 t6)))) ; recurrence
(assert (= (ite (<= $m 0) 1.0 (* (fold.prod.4 (+ $m (- 1)) (+ $next (- 1))) (f (+ $m (- 1)) (+ $next (- 1))))) t6)) ; recurrence
(assert (= t4 (ite (<= (+ $next (- 1)) 0) 1.0 (* (fold.prod (+ (- 2) $next) $m) (fold.prod.4 $m (+ (- 2) $next)))))) ; recurrence
(assert (not (or (not (= $m 0)) (= (fold.prod $next $m) 1.0)))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-of-longer-prods, base. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.prod (Int Int) Real)
(declare-fun $a () Int)
(define-fun t3 () Real (fold.prod (+ (- 1) $n) $a))
(declare-fun fold.prod.3 (Int Int) Real)
(define-fun t5 () Real (fold.prod.3 $a (+ (- 1) $n)))
(declare-fun fold.prod.4 (Int Int) Real)
(declare-fun $m () Int)
(define-fun t8 () Real (fold.prod.4 (+ (- 1) $n) $m))
(declare-fun f (Int Int) Real)
(define-fun t10 () Real (fold.prod (+ (- 1) $n) $m))
(define-fun t11 () Real (fold.prod.3 $m (+ (- 1) $n)))
(assert (= $n 0))
(assert (= (ite (<= $n 0) 1.0 (* t3 t5)) (fold.prod $n $a))) ; recurrence
(assert (= (fold.prod.4 $n $m) (ite (<= $n 0) 1.0 (* t8 (f $m (+ (- 1) $n)))))) ; recurrence
(assert (= (ite (<= $n 0) 1.0 (* t10 t11)) (fold.prod $n $m))) ; recurrence
(assert (= (ite (<= $m 0) 1.0 (* (fold.prod.3 (+ $m (- 1)) (+ (- 1) $n)) (f (+ $m (- 1)) (+ (- 1) $n)))) t11)) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 1.0 (* (fold.prod (+ (- 2) $n) $m) (fold.prod.3 $m (+ (- 2) $n)))) t10)) ; recurrence
(assert (= t8 (ite (<= (+ (- 1) $n) 0) 1.0 (* (fold.prod.4 (+ (- 2) $n) $m) (f $m (+ (- 2) $n)))))) ; recurrence
(assert (= (ite (<= $a 0) 1.0 (* (fold.prod.3 (+ $a (- 1)) (+ (- 1) $n)) (f (+ $a (- 1)) (+ (- 1) $n)))) t5)) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 1.0 (* (fold.prod (+ (- 2) $n) $a) (fold.prod.3 $a (+ (- 2) $n)))) t3)) ; recurrence
(assert (not (or (not (and (<= 0 $m) (= $a (+ $m 1)))) (= (* (fold.prod $n $m) (fold.prod.4 $n $m)) (fold.prod $n $a))))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-of-longer-prods, step. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun $a () Int)
(define-fun t4 () Bool (not (and (<= 0 $m) (= $a (+ $m 1)))))
(declare-fun fold.prod (Int Int) Real)
(declare-fun fold.prod.5 (Int Int) Real)
(define-fun t7 () Real (fold.prod.5 (+ $next (- 1)) $m))
(declare-fun f (Int Int) Real)
(define-fun t9 () Real (fold.prod (+ $next (- 1)) $m))
(declare-fun fold.prod.7 (Int Int) Real)
(define-fun t11 () Real (fold.prod.7 $m (+ $next (- 1))))
(define-fun t12 () Real (fold.prod (+ $next (- 1)) $a))
(define-fun t13 () Real (fold.prod.7 $a (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or t4 (= (* (fold.prod $n $m) (fold.prod.5 $n $m)) (fold.prod $n $a)))) ; induction hypothesis
(assert (= (ite (<= $next 0) 1.0 (* t7 (f $m (+ $next (- 1))))) (fold.prod.5 $next $m))) ; recurrence
(assert (= (fold.prod $next $m) (ite (<= $next 0) 1.0 (* t9 t11)))) ; recurrence
(assert (= (ite (<= $next 0) 1.0 (* t12 t13)) (fold.prod $next $a))) ; recurrence
(assert (= t13 (ite (<= $a 0) 1.0 (* (fold.prod.7 (+ $a (- 1)) (+ $next (- 1))) (f (+ $a (- 1)) (+ $next (- 1))))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) 1.0 (* (fold.prod (+ (- 2) $next) $a) (fold.prod.7 $a (+ (- 2) $next)))) t12)) ; recurrence
(assert (= (ite (<= $m 0) 1.0 (* (fold.prod.7 (+ $m (- 1)) (+ $next (- 1))) (f (+ $m (- 1)) (+ $next (- 1))))) t11)) ; recurrence
(assert (= t9 (ite (<= (+ $next (- 1)) 0) 1.0 (* (fold.prod (+ (- 2) $next) $m) (fold.prod.7 $m (+ (- 2) $next)))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) 1.0 (* (fold.prod.5 (+ (- 2) $next) $m) (f $m (+ (- 2) $next)))) t7)) ; recurrence
(assert (not (or t4 (= (fold.prod $next $a) (* (fold.prod $next $m) (fold.prod.5 $next $m)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-fubini, base. Two nested prods may be swapped.
(push 1)
(declare-fun $n () Int)
(declare-fun $k () Int)
(declare-fun fold.prod (Int Int) Real)
(declare-fun $next () Int)
(declare-fun fold.prod.4 (Int Int) Real)
(define-fun t5 () Real (fold.prod (+ $k (- 1)) $n))
(declare-fun fold.prod.5 (Int Int) Real)
(define-fun t7 () Real (fold.prod.5 $n (+ $k (- 1))))
(declare-fun fold.prod.6 (Int Int) Real)
(define-fun t9 () Real (fold.prod.6 (+ (- 1) $n) $k))
(define-fun t10 () Real (fold.prod.4 $k (+ (- 1) $n)))
(declare-fun f (Int Int) Real)
(define-fun t12 () Real (f (+ (- 1) $n) (+ $k (- 1))))
(assert (= $n 0))
(assert (or (not (<= 0 $k)) (not (= $n 0)) (= (fold.prod $k $n) 1.0))) ; by prod-of-empty-prods
(assert (or (not (<= 0 $k)) (not (and (<= 0 $n) (= (+ $n 1) $next))) (= (* (fold.prod $k $n) (fold.prod.4 $k $n)) (fold.prod $k $next)))) ; by prod-of-longer-prods
(assert (= (ite (<= $k 0) 1.0 (* t5 t7)) (fold.prod $k $n))) ; recurrence
(assert (= (ite (<= $n 0) 1.0 (* t9 t10)) (fold.prod.6 $n $k))) ; recurrence
(assert (= (ite (<= $k 0) 1.0 (* (fold.prod.4 (+ $k (- 1)) (+ (- 1) $n)) t12)) t10)) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 1.0 (* (fold.prod.6 (+ (- 2) $n) $k) (fold.prod.4 $k (+ (- 2) $n)))) t9)) ; recurrence
(assert (= (ite (<= $n 0) 1.0 (* (fold.prod.5 (+ (- 1) $n) (+ $k (- 1))) t12)) t7)) ; recurrence
(assert (= t5 (ite (<= (+ $k (- 1)) 0) 1.0 (* (fold.prod (+ $k (- 2)) $n) (fold.prod.5 $n (+ $k (- 2))))))) ; recurrence
(assert (not (or (not (<= 0 $k)) (= (fold.prod.6 $n $k) (fold.prod $k $n))))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-fubini, step. Two nested prods may be swapped.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(define-fun t2 () Bool (and (<= 0 $n) (= (+ $n 1) $next)))
(declare-fun $k () Int)
(declare-fun fold.prod (Int Int) Real)
(declare-fun fold.prod.4 (Int Int) Real)
(declare-fun fold.prod.5 (Int Int) Real)
(define-fun t7 () Real (fold.prod.4 (+ $k (- 1)) $next))
(declare-fun fold.prod.6 (Int Int) Real)
(define-fun t9 () Real (fold.prod.6 $next (+ $k (- 1))))
(define-fun t10 () Real (fold.prod (+ $next (- 1)) $k))
(define-fun t11 () Real (fold.prod.5 $k (+ $next (- 1))))
(declare-fun f (Int Int) Real)
(define-fun t13 () Real (f (+ $next (- 1)) (+ $k (- 1))))
(assert t2)
(assert (or (not (<= 0 $k)) (= (fold.prod $n $k) (fold.prod.4 $k $n)))) ; induction hypothesis
(assert (or (not (<= 0 $k)) (not (= $n 0)) (= (fold.prod.4 $k $n) 1.0))) ; by prod-of-empty-prods
(assert (or (not (<= 0 $k)) (not t2) (= (* (fold.prod.4 $k $n) (fold.prod.5 $k $n)) (fold.prod.4 $k $next)))) ; by prod-of-longer-prods
(assert (= (ite (<= $k 0) 1.0 (* t7 t9)) (fold.prod.4 $k $next))) ; recurrence
(assert (= (ite (<= $next 0) 1.0 (* t10 t11)) (fold.prod $next $k))) ; recurrence
(assert (= t11 (ite (<= $k 0) 1.0 (* (fold.prod.5 (+ $k (- 1)) (+ $next (- 1))) t13)))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) 1.0 (* (fold.prod (+ (- 2) $next) $k) (fold.prod.5 $k (+ (- 2) $next)))) t10)) ; recurrence
(assert (= (ite (<= $next 0) 1.0 (* (fold.prod.6 (+ $next (- 1)) (+ $k (- 1))) t13)) t9)) ; recurrence
(assert (= t7 (ite (<= (+ $k (- 1)) 0) 1.0 (* (fold.prod.4 (+ $k (- 2)) $next) (fold.prod.6 $next (+ $k (- 2))))))) ; recurrence
(assert (not (or (not (<= 0 $k)) (= (fold.prod $next $k) (fold.prod.4 $k $next))))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-range-split, base. A prod may be cut in two at any index.
(push 1)
(declare-fun $n () Int)
(declare-fun $m () Int)
(declare-fun fold.prod (Int) Real)
(define-fun t3 () Real (fold.prod (+ $m (- 1) $n)))
(declare-fun f (Int) Real)
(declare-fun fold.prod.4 (Int Int) Real)
(define-fun t6 () Real (fold.prod.4 (+ (- 1) $n) $m))
(assert (= $n 0))
(assert (= (ite (<= (+ $m $n) 0) 1.0 (* t3 (f (+ $m (- 1) $n)))) (fold.prod (+ $m $n)))) ; recurrence
(assert (= (ite (<= $n 0) 1.0 (* t6 (f (+ $m (- 1) $n)))) (fold.prod.4 $n $m))) ; recurrence
(assert (= (fold.prod $m) (ite (<= $m 0) 1.0 (* (fold.prod (+ $m (- 1))) (f (+ $m (- 1))))))) ; recurrence
(assert (= (fold.prod (+ $m (- 1))) (ite (<= (+ $m (- 1)) 0) 1.0 (* (fold.prod (+ $m (- 2))) (f (+ $m (- 2))))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 1.0 (* (fold.prod.4 (+ (- 2) $n) $m) (f (+ $m (- 2) $n)))) t6)) ; recurrence
(assert (= t3 (ite (<= (+ $m (- 1) $n) 0) 1.0 (* (fold.prod (+ $m (- 2) $n)) (f (+ $m (- 2) $n)))))) ; recurrence
(assert (not (or (not (<= 0 $m)) (= (* (fold.prod $m) (fold.prod.4 $n $m)) (fold.prod (+ $m $n)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-range-split, step. A prod may be cut in two at any index.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.prod (Int) Real)
(declare-fun fold.prod.4 (Int Int) Real)
(define-fun t5 () Real (fold.prod.4 (+ $next (- 1)) $m))
(declare-fun f (Int) Real)
(define-fun t7 () Real (fold.prod (+ $m $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (<= 0 $m)) (= (* (fold.prod $m) (fold.prod.4 $n $m)) (fold.prod (+ $m $n))))) ; induction hypothesis
(assert (= (fold.prod.4 $next $m) (ite (<= $next 0) 1.0 (* t5 (f (+ $m $next (- 1))))))) ; recurrence
(assert (= (fold.prod $m) (ite (<= $m 0) 1.0 (* (fold.prod (+ $m (- 1))) (f (+ $m (- 1))))))) ; recurrence
(assert (= (fold.prod (+ $m $next)) (ite (<= (+ $m $next) 0) 1.0 (* t7 (f (+ $m $next (- 1))))))) ; recurrence
(assert (= (ite (<= (+ $m $next (- 1)) 0) 1.0 (* (fold.prod (+ $m (- 2) $next)) (f (+ $m (- 2) $next)))) t7)) ; recurrence
(assert (= (fold.prod (+ $m (- 1))) (ite (<= (+ $m (- 1)) 0) 1.0 (* (fold.prod (+ $m (- 2))) (f (+ $m (- 2))))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) 1.0 (* (fold.prod.4 (+ (- 2) $next) $m) (f (+ $m (- 2) $next)))) t5)) ; recurrence
(assert (not (or (not (<= 0 $m)) (= (fold.prod (+ $m $next)) (* (fold.prod $m) (fold.prod.4 $next $m)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-partition, base. The prod over consecutive chunks of each chunk's prod is the prod of all.
(push 1)
(declare-fun $n () Int)
(declare-fun offset (Int) Int)
(declare-fun length (Int) Int)
(define-fun t3 () Int (+ (offset $n) (length $n)))
(declare-fun fold.prod (Int) Real)
(declare-fun fold.prod.4 (Int Int) Real)
(declare-fun fold.prod.5 (Int Int) Real)
(define-fun t7 () Real (fold.prod.5 (+ (- 1) $n) 0))
(define-fun t8 () Real (fold.prod.4 (length (+ (- 1) $n)) (offset (+ (- 1) $n))))
(define-fun t9 () Real (fold.prod (+ (offset $n) (- 1))))
(declare-fun f (Int) Real)
(assert (= $n 0))
(assert (and (= (offset 0) 0) (= (offset (+ $n 1)) t3) (<= 0 (offset $n)) (<= 0 (length $n)))) ; by chunks-consecutive
(assert (or (not (<= 0 (length $n))) (not (<= 0 (offset $n))) (= (fold.prod t3) (* (fold.prod (offset $n)) (fold.prod.4 (length $n) (offset $n)))))) ; by prod-range-split
(assert (= (ite (<= $n 0) 1.0 (* t7 t8)) (fold.prod.5 $n 0))) ; recurrence
(assert (= (ite (<= (offset $n) 0) 1.0 (* t9 (f (+ (offset $n) (- 1))))) (fold.prod (offset $n)))) ; recurrence
(assert (= t9 (ite (<= (+ (offset $n) (- 1)) 0) 1.0 (* (fold.prod (+ (offset $n) (- 2))) (f (+ (offset $n) (- 2))))))) ; recurrence
(assert (= t8 (ite (<= (length (+ (- 1) $n)) 0) 1.0 (* (fold.prod.4 (+ (- 1) (length (+ (- 1) $n))) (offset (+ (- 1) $n))) (f (+ (offset (+ (- 1) $n)) (- 1) (length (+ (- 1) $n)))))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 1.0 (* (fold.prod.5 (+ (- 2) $n) 0) (fold.prod.4 (length (+ (- 2) $n)) (offset (+ (- 2) $n))))) t7)) ; recurrence
(assert (not (= (fold.prod (offset $n)) (fold.prod.5 $n 0)))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-partition, step. The prod over consecutive chunks of each chunk's prod is the prod of all.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.prod (Int) Real)
(declare-fun offset (Int) Int)
(declare-fun fold.prod.4 (Int Int) Real)
(declare-fun length (Int) Int)
(define-fun t6 () Int (+ (offset $n) (length $n)))
(declare-fun fold.prod.6 (Int Int) Real)
(define-fun t8 () Real (fold.prod (offset $next)))
(define-fun t9 () Real (fold.prod (+ (- 1) (offset $next))))
(declare-fun f (Int) Real)
(define-fun t11 () Real (fold.prod.4 (+ $next (- 1)) 0))
(define-fun t12 () Real (fold.prod.6 (length (+ $next (- 1))) (offset (+ $next (- 1)))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (= (fold.prod (offset $n)) (fold.prod.4 $n 0))) ; induction hypothesis
(assert (and (= (offset 0) 0) (= (offset (+ $n 1)) t6) (<= 0 (offset $n)) (<= 0 (length $n)))) ; by chunks-consecutive
(assert (or (not (<= 0 (length $n))) (not (<= 0 (offset $n))) (= (fold.prod t6) (* (fold.prod (offset $n)) (fold.prod.6 (length $n) (offset $n)))))) ; by prod-range-split
(assert (= t8 (ite (<= (offset $next) 0) 1.0 (* t9 (f (+ (- 1) (offset $next))))))) ; recurrence
(assert (= (ite (<= $next 0) 1.0 (* t11 t12)) (fold.prod.4 $next 0))) ; recurrence
(assert (= t12 (ite (<= (length (+ $next (- 1))) 0) 1.0 (* (fold.prod.6 (+ (length (+ $next (- 1))) (- 1)) (offset (+ $next (- 1)))) (f (+ (length (+ $next (- 1))) (offset (+ $next (- 1))) (- 1))))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) 1.0 (* (fold.prod.4 (+ (- 2) $next) 0) (fold.prod.6 (length (+ (- 2) $next)) (offset (+ (- 2) $next))))) t11)) ; recurrence
(assert (= (ite (<= (+ (- 1) (offset $next)) 0) 1.0 (* (fold.prod (+ (- 2) (offset $next))) (f (+ (- 2) (offset $next))))) t9)) ; recurrence
(assert (not (= (fold.prod.4 $next 0) t8))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-constant, base. A product is 0 just when some entry is, and 1 when all are.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.prod (Int) Real)
(declare-fun f (Int) Real)
(declare-fun fold.all (Int) Bool)
(declare-fun fold.any (Int) Bool)
(assert (= $n 0))
(assert (= (ite (<= $n 0) 1.0 (* (fold.prod (+ (- 1) $n)) (f (+ (- 1) $n)))) (fold.prod $n))) ; recurrence
(assert (= (ite (<= $n 0) true (and (fold.all (+ (- 1) $n)) (= (f (+ (- 1) $n)) 1.0))) (fold.all $n))) ; recurrence
(assert (= (ite (<= $n 0) false (or (fold.any (+ (- 1) $n)) (= (f (+ (- 1) $n)) 0.0))) (fold.any $n))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) false (or (fold.any (+ (- 2) $n)) (= (f (+ (- 2) $n)) 0.0))) (fold.any (+ (- 1) $n)))) ; recurrence
(assert (= (fold.all (+ (- 1) $n)) (ite (<= (+ (- 1) $n) 0) true (and (fold.all (+ (- 2) $n)) (= (f (+ (- 2) $n)) 1.0))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 1.0 (* (fold.prod (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.prod (+ (- 1) $n)))) ; recurrence
(assert (not (and (= (fold.any $n) (= (fold.prod $n) 0.0)) (or (not (fold.all $n)) (= (fold.prod $n) 1.0))))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-constant, step. A product is 0 just when some entry is, and 1 when all are.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.any (Int) Bool)
(declare-fun fold.prod (Int) Real)
(declare-fun fold.all (Int) Bool)
(define-fun t5 () Real (fold.prod (+ $next (- 1))))
(declare-fun f (Int) Real)
(define-fun t7 () Bool (fold.all (+ $next (- 1))))
(define-fun t8 () Bool (fold.any (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (and (= (fold.any $n) (= (fold.prod $n) 0.0)) (or (not (fold.all $n)) (= (fold.prod $n) 1.0)))) ; induction hypothesis
(assert (= (fold.prod $next) (ite (<= $next 0) 1.0 (* t5 (f (+ $next (- 1))))))) ; recurrence
(assert (= (fold.all $next) (ite (<= $next 0) true (and t7 (= (f (+ $next (- 1))) 1.0))))) ; recurrence
(assert (= (fold.any $next) (ite (<= $next 0) false (or t8 (= (f (+ $next (- 1))) 0.0))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) false (or (fold.any (+ (- 2) $next)) (= (f (+ (- 2) $next)) 0.0))) t8)) ; recurrence
(assert (= t7 (ite (<= (+ $next (- 1)) 0) true (and (fold.all (+ (- 2) $next)) (= (f (+ (- 2) $next)) 1.0))))) ; recurrence
(assert (= t5 (ite (<= (+ $next (- 1)) 0) 1.0 (* (fold.prod (+ (- 2) $next)) (f (+ (- 2) $next)))))) ; recurrence
(assert (not (and (= (fold.any $next) (= (fold.prod $next) 0.0)) (or (not (fold.all $next)) (= (fold.prod $next) 1.0))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-bounds, base. No entry beats the max.
(push 1)
(declare-fun $n () Int)
(declare-fun f (Int) Real)
(declare-fun fold.max (Int) Real)
(declare-fun $k () Int)
(assert (= $n 0))
(assert (or (<= $n 0) (= (ite (= $n 1) (f (+ (- 1) $n)) (ite (>= (fold.max (+ (- 1) $n)) (f (+ (- 1) $n))) (fold.max (+ (- 1) $n)) (f (+ (- 1) $n)))) (fold.max $n)))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= (fold.max (+ (- 1) $n)) (ite (= (+ (- 1) $n) 1) (f (+ (- 2) $n)) (ite (>= (fold.max (+ (- 2) $n)) (f (+ (- 2) $n))) (fold.max (+ (- 2) $n)) (f (+ (- 2) $n))))))) ; recurrence
(assert (not (or (not (and (<= 0 $k) (not (<= $n $k)))) (<= (f $k) (fold.max $n))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-bounds, step. No entry beats the max.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $k () Int)
(declare-fun f (Int) Real)
(declare-fun fold.max (Int) Real)
(define-fun t5 () Real (fold.max (+ $next (- 1))))
(define-fun t6 () Real (fold.max (+ (- 2) $next)))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (<= 0 $k) (not (<= $n $k)))) (<= (f $k) (fold.max $n)))) ; induction hypothesis
(assert (or (<= $next 0) (= (fold.max $next) (ite (= $next 1) (f (+ $next (- 1))) (ite (>= t5 (f (+ $next (- 1)))) t5 (f (+ $next (- 1)))))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) (f (+ (- 2) $next)) (ite (>= t6 (f (+ (- 2) $next))) t6 (f (+ (- 2) $next)))) t5))) ; recurrence
(assert (not (or (not (and (<= 0 $k) (not (<= $next $k)))) (<= (f $k) (fold.max $next))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-attained, base. The max of one or more entries is one of them.
(push 1)
(declare-fun $n () Int)
(declare-fun f (Int) Real)
(declare-fun fold.max (Int) Real)
(assert (= $n 0))
(assert (or (<= $n 0) (= (ite (= $n 1) (f (+ (- 1) $n)) (ite (>= (fold.max (+ (- 1) $n)) (f (+ (- 1) $n))) (fold.max (+ (- 1) $n)) (f (+ (- 1) $n)))) (fold.max $n)))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= (fold.max (+ (- 1) $n)) (ite (= (+ (- 1) $n) 1) (f (+ (- 2) $n)) (ite (>= (fold.max (+ (- 2) $n)) (f (+ (- 2) $n))) (fold.max (+ (- 2) $n)) (f (+ (- 2) $n))))))) ; recurrence
(assert (not (or (<= $n 0) (and (not (<= $n 0)) (= (f 0) (fold.max $n)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-attained, step. The max of one or more entries is one of them.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $w () Int)
(declare-fun f (Int) Real)
(declare-fun fold.max (Int) Real)
(define-fun t5 () Real (fold.max (+ $next (- 1))))
(define-fun t6 () Real (fold.max (+ (- 2) $next)))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (<= $n 0) (and (<= 0 $w) (not (<= $n $w)) (= (f $w) (fold.max $n))))) ; induction hypothesis
(assert (or (<= $next 0) (= (fold.max $next) (ite (= $next 1) (f (+ $next (- 1))) (ite (>= t5 (f (+ $next (- 1)))) t5 (f (+ $next (- 1)))))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) (f (+ (- 2) $next)) (ite (>= t6 (f (+ (- 2) $next))) t6 (f (+ (- 2) $next)))) t5))) ; recurrence
(assert (not (or (<= $next 0) (and (<= 0 $w) (not (<= $next $w)) (= (fold.max $next) (f $w))) (and (<= 0 $n) (not (<= $next $n)) (= (fold.max $next) (f $n)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-bounds, base. No entry beats the min.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.min (Int) Real)
(declare-fun f (Int) Real)
(declare-fun $k () Int)
(assert (= $n 0))
(assert (or (<= $n 0) (= (fold.min $n) (ite (= $n 1) (f (+ (- 1) $n)) (ite (<= (fold.min (+ (- 1) $n)) (f (+ (- 1) $n))) (fold.min (+ (- 1) $n)) (f (+ (- 1) $n))))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= (ite (= (+ (- 1) $n) 1) (f (+ (- 2) $n)) (ite (<= (fold.min (+ (- 2) $n)) (f (+ (- 2) $n))) (fold.min (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.min (+ (- 1) $n))))) ; recurrence
(assert (not (or (not (and (<= 0 $k) (not (<= $n $k)))) (<= (fold.min $n) (f $k))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-bounds, step. No entry beats the min.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $k () Int)
(declare-fun fold.min (Int) Real)
(declare-fun f (Int) Real)
(define-fun t5 () Real (fold.min (+ $next (- 1))))
(define-fun t6 () Real (fold.min (+ (- 2) $next)))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (<= 0 $k) (not (<= $n $k)))) (<= (fold.min $n) (f $k)))) ; induction hypothesis
(assert (or (<= $next 0) (= (fold.min $next) (ite (= $next 1) (f (+ $next (- 1))) (ite (<= t5 (f (+ $next (- 1)))) t5 (f (+ $next (- 1)))))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) (f (+ (- 2) $next)) (ite (<= t6 (f (+ (- 2) $next))) t6 (f (+ (- 2) $next)))) t5))) ; recurrence
(assert (not (or (not (and (<= 0 $k) (not (<= $next $k)))) (<= (fold.min $next) (f $k))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-attained, base. The min of one or more entries is one of them.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.min (Int) Real)
(declare-fun f (Int) Real)
(assert (= $n 0))
(assert (or (<= $n 0) (= (fold.min $n) (ite (= $n 1) (f (+ (- 1) $n)) (ite (<= (fold.min (+ (- 1) $n)) (f (+ (- 1) $n))) (fold.min (+ (- 1) $n)) (f (+ (- 1) $n))))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= (ite (= (+ (- 1) $n) 1) (f (+ (- 2) $n)) (ite (<= (fold.min (+ (- 2) $n)) (f (+ (- 2) $n))) (fold.min (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.min (+ (- 1) $n))))) ; recurrence
(assert (not (or (<= $n 0) (and (not (<= $n 0)) (= (f 0) (fold.min $n)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-attained, step. The min of one or more entries is one of them.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $w () Int)
(declare-fun f (Int) Real)
(declare-fun fold.min (Int) Real)
(define-fun t5 () Real (fold.min (+ $next (- 1))))
(define-fun t6 () Real (fold.min (+ (- 2) $next)))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (<= $n 0) (and (<= 0 $w) (not (<= $n $w)) (= (f $w) (fold.min $n))))) ; induction hypothesis
(assert (or (<= $next 0) (= (fold.min $next) (ite (= $next 1) (f (+ $next (- 1))) (ite (<= t5 (f (+ $next (- 1)))) t5 (f (+ $next (- 1)))))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) (f (+ (- 2) $next)) (ite (<= t6 (f (+ (- 2) $next))) t6 (f (+ (- 2) $next)))) t5))) ; recurrence
(assert (not (or (<= $next 0) (and (<= 0 $w) (not (<= $next $w)) (= (f $w) (fold.min $next))) (and (<= 0 $n) (not (<= $next $n)) (= (fold.min $next) (f $n)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-bounds, base. One true entry makes `any` true.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.any (Int) Bool)
(declare-fun f (Int) Bool)
(declare-fun $k () Int)
(assert (= $n 0))
(assert (= (fold.any $n) (ite (<= $n 0) false (or (fold.any (+ (- 1) $n)) (f (+ (- 1) $n)))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) false (or (fold.any (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.any (+ (- 1) $n)))) ; recurrence
(assert (not (or (not (and (<= 0 $k) (not (<= $n $k)) (f $k))) (fold.any $n)))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-bounds, step. One true entry makes `any` true.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $k () Int)
(declare-fun f (Int) Bool)
(declare-fun fold.any (Int) Bool)
(define-fun t5 () Bool (fold.any (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (<= 0 $k) (not (<= $n $k)) (f $k))) (fold.any $n))) ; induction hypothesis
(assert (= (fold.any $next) (ite (<= $next 0) false (or t5 (f (+ $next (- 1))))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) false (or (fold.any (+ (- 2) $next)) (f (+ (- 2) $next)))) t5)) ; recurrence
(assert (not (or (not (and (<= 0 $k) (not (<= $next $k)) (f $k))) (fold.any $next)))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-attained, base. If `any` is true, some entry is.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.any (Int) Bool)
(declare-fun f (Int) Bool)
(assert (= $n 0))
(assert (= (fold.any $n) (ite (<= $n 0) false (or (fold.any (+ (- 1) $n)) (f (+ (- 1) $n)))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) false (or (fold.any (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.any (+ (- 1) $n)))) ; recurrence
(assert (not (or (not (fold.any $n)) (and (not (<= $n 0)) (f 0))))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-attained, step. If `any` is true, some entry is.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.any (Int) Bool)
(declare-fun $w () Int)
(declare-fun f (Int) Bool)
(define-fun t5 () Bool (fold.any (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (fold.any $n)) (and (<= 0 $w) (not (<= $n $w)) (f $w)))) ; induction hypothesis
(assert (= (fold.any $next) (ite (<= $next 0) false (or t5 (f (+ $next (- 1))))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) false (or (fold.any (+ (- 2) $next)) (f (+ (- 2) $next)))) t5)) ; recurrence
(assert (not (or (not (fold.any $next)) (and (<= 0 $w) (not (<= $next $w)) (f $w)) (and (<= 0 $n) (not (<= $next $n)) (f $n))))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-bounds, base. One false entry makes `all` false.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.all (Int) Bool)
(declare-fun f (Int) Bool)
(declare-fun $k () Int)
(assert (= $n 0))
(assert (= (ite (<= $n 0) true (and (fold.all (+ (- 1) $n)) (f (+ (- 1) $n)))) (fold.all $n))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) true (and (fold.all (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.all (+ (- 1) $n)))) ; recurrence
(assert (not (or (not (and (<= 0 $k) (not (<= $n $k)) (not (f $k)))) (not (fold.all $n))))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-bounds, step. One false entry makes `all` false.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $k () Int)
(declare-fun f (Int) Bool)
(declare-fun fold.all (Int) Bool)
(define-fun t5 () Bool (fold.all (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (<= 0 $k) (not (<= $n $k)) (not (f $k)))) (not (fold.all $n)))) ; induction hypothesis
(assert (= (fold.all $next) (ite (<= $next 0) true (and t5 (f (+ $next (- 1))))))) ; recurrence
(assert (= t5 (ite (<= (+ $next (- 1)) 0) true (and (fold.all (+ (- 2) $next)) (f (+ (- 2) $next)))))) ; recurrence
(assert (not (or (not (and (<= 0 $k) (not (<= $next $k)) (not (f $k)))) (not (fold.all $next))))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-attained, base. If `all` is false, some entry is.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.all (Int) Bool)
(declare-fun f (Int) Bool)
(assert (= $n 0))
(assert (= (ite (<= $n 0) true (and (fold.all (+ (- 1) $n)) (f (+ (- 1) $n)))) (fold.all $n))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) true (and (fold.all (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.all (+ (- 1) $n)))) ; recurrence
(assert (not (or (fold.all $n) (and (not (<= $n 0)) (not (f 0)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-attained, step. If `all` is false, some entry is.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.all (Int) Bool)
(declare-fun $w () Int)
(declare-fun f (Int) Bool)
(define-fun t5 () Bool (fold.all (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (fold.all $n) (and (<= 0 $w) (not (<= $n $w)) (not (f $w))))) ; induction hypothesis
(assert (= (fold.all $next) (ite (<= $next 0) true (and t5 (f (+ $next (- 1))))))) ; recurrence
(assert (= t5 (ite (<= (+ $next (- 1)) 0) true (and (fold.all (+ (- 2) $next)) (f (+ (- 2) $next)))))) ; recurrence
(assert (not (or (fold.all $next) (and (<= 0 $w) (not (<= $next $w)) (not (f $w))) (and (<= 0 $n) (not (<= $next $n)) (not (f $n)))))) ; suppose that the law fails
(check-sat)
(pop 1)
