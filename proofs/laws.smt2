; verispmd proof, format 1
; laws: 143 queries, each unsat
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

; index-range. An index below the divisor is its own remainder.
(push 1)
(declare-fun $k () Int)
(declare-fun $m () Int)
(assert (not (or (not (and (<= 0 $k) (not (<= $m $k)))) (and (= (ite (>= $m 0) (div $k $m) (div (- $k) (- $m))) 0) (= $k (ite (>= $m 0) (mod $k $m) (- (mod (- $k) (- $m))))))))) ; suppose that the law fails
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

; sum-of-shortest-sums, base. A step towards Fubini.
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

; sum-of-shortest-sums, step. A step towards Fubini.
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
(assert (or (not (<= 0 $k)) (not (= $n 0)) (= (fold.sum $k $n) 0.0))) ; by sum-of-shortest-sums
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
(assert (or (not (<= 0 $k)) (not (= $n 0)) (= (fold.sum $k $n) 0.0))) ; by sum-of-shortest-sums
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

; sum-flatten, base. A sum over the entries of n rows of m is the sum of each row's sum.
(push 1)
(declare-fun $n () Int)
(declare-fun $m () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun fold.sum.3 (Int Int) Real)
(define-fun t4 () Real (fold.sum (+ (* $m $n) (- 1))))
(declare-fun f (Int) Real)
(declare-fun fold.sum.5 (Int Int Int) Real)
(define-fun t7 () Real (fold.sum.5 (+ (- 1) $n) $m 0))
(define-fun t8 () Int (+ (* $m $n) (* (- 1) $m)))
(assert (= $n 0))
(assert (or (not (<= 0 $m)) (not (<= 0 (* $m $n))) (= (+ (fold.sum (* $m $n)) (fold.sum.3 $m (* $m $n))) (fold.sum (+ $m (* $m $n)))))) ; by sum-range-split
(assert (= (ite (<= (* $m $n) 0) 0.0 (+ t4 (f (+ (* $m $n) (- 1))))) (fold.sum (* $m $n)))) ; recurrence
(assert (= (fold.sum.5 $n $m 0) (ite (<= $n 0) 0.0 (+ t7 (fold.sum.3 $m t8))))) ; recurrence
(assert (= (fold.sum.3 $m t8) (ite (<= $m 0) 0.0 (+ (fold.sum.3 (+ $m (- 1)) t8) (f (+ (* $m $n) (- 1))))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum.5 (+ (- 2) $n) $m 0) (fold.sum.3 $m (+ (* (- 2) $m) (* $m $n))))) t7)) ; recurrence
(assert (= t4 (ite (<= (+ (* $m $n) (- 1)) 0) 0.0 (+ (fold.sum (+ (* $m $n) (- 2))) (f (+ (* $m $n) (- 2))))))) ; recurrence
(assert (not (or (not (<= 0 $m)) (= (fold.sum.5 $n $m 0) (fold.sum (* $m $n)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-flatten, step. A sum over the entries of n rows of m is the sum of each row's sum.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.sum (Int Int Int) Real)
(declare-fun fold.sum.4 (Int) Real)
(declare-fun fold.sum.5 (Int Int) Real)
(define-fun t6 () Real (fold.sum (+ $next (- 1)) $m 0))
(define-fun t7 () Int (+ (* $m $next) (* (- 1) $m)))
(define-fun t8 () Real (fold.sum.4 (+ (* $m $next) (- 1))))
(declare-fun f (Int) Real)
(define-fun t10 () Real (f (+ (* $m $next) (- 1))))
(define-fun t11 () Real (fold.sum.4 (* $m $next)))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (<= 0 $m)) (= (fold.sum $n $m 0) (fold.sum.4 (* $m $n))))) ; induction hypothesis
(assert (or (not (<= 0 $m)) (not (<= 0 (* $m $n))) (= (+ (fold.sum.4 (* $m $n)) (fold.sum.5 $m (* $m $n))) (fold.sum.4 (+ $m (* $m $n)))))) ; by sum-range-split
(assert (= (ite (<= $next 0) 0.0 (+ t6 (fold.sum.5 $m t7))) (fold.sum $next $m 0))) ; recurrence
(assert (= (ite (<= (* $m $next) 0) 0.0 (+ t8 t10)) t11)) ; recurrence
(assert (= t8 (ite (<= (+ (* $m $next) (- 1)) 0) 0.0 (+ (fold.sum.4 (+ (* $m $next) (- 2))) (f (+ (* $m $next) (- 2))))))) ; recurrence
(assert (= (ite (<= $m 0) 0.0 (+ (fold.sum.5 (+ $m (- 1)) t7) t10)) (fold.sum.5 $m t7))) ; recurrence
(assert (= t6 (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum (+ (- 2) $next) $m 0) (fold.sum.5 $m (+ (* $m $next) (* (- 2) $m))))))) ; recurrence
(assert (not (or (not (<= 0 $m)) (= t11 (fold.sum $next $m 0))))) ; suppose that the law fails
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

; sum-sign, base. A sum of entries that are not negative is at least 0, and at least each entry.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.sum (Int) Real)
(declare-fun f (Int) Real)
(declare-fun fold.all (Int) Bool)
(declare-fun $k () Int)
(assert (= $n 0))
(assert (= (ite (<= $n 0) 0.0 (+ (fold.sum (+ (- 1) $n)) (f (+ (- 1) $n)))) (fold.sum $n))) ; recurrence
(assert (= (fold.all $n) (ite (<= $n 0) true (and (fold.all (+ (- 1) $n)) (<= 0.0 (f (+ (- 1) $n))))))) ; recurrence
(assert (= (fold.all (+ (- 1) $n)) (ite (<= (+ (- 1) $n) 0) true (and (fold.all (+ (- 2) $n)) (<= 0.0 (f (+ (- 2) $n))))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.sum (+ (- 1) $n)))) ; recurrence
(assert (not (or (not (fold.all $n)) (and (<= 0.0 (fold.sum $n)) (or (not (and (<= 0 $k) (not (<= $n $k)))) (<= (f $k) (fold.sum $n))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-sign, step. A sum of entries that are not negative is at least 0, and at least each entry.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.all (Int) Bool)
(declare-fun fold.sum (Int) Real)
(declare-fun $k () Int)
(declare-fun f (Int) Real)
(define-fun t6 () Real (fold.sum (+ $next (- 1))))
(define-fun t7 () Bool (fold.all (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (fold.all $n)) (and (<= 0.0 (fold.sum $n)) (or (not (and (<= 0 $k) (not (<= $n $k)))) (<= (f $k) (fold.sum $n)))))) ; induction hypothesis
(assert (= (fold.sum $next) (ite (<= $next 0) 0.0 (+ t6 (f (+ $next (- 1))))))) ; recurrence
(assert (= (ite (<= $next 0) true (and t7 (<= 0.0 (f (+ $next (- 1)))))) (fold.all $next))) ; recurrence
(assert (= t7 (ite (<= (+ $next (- 1)) 0) true (and (fold.all (+ (- 2) $next)) (<= 0.0 (f (+ (- 2) $next))))))) ; recurrence
(assert (= t6 (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum (+ (- 2) $next)) (f (+ (- 2) $next)))))) ; recurrence
(assert (not (or (not (fold.all $next)) (and (<= 0.0 (fold.sum $next)) (or (not (and (<= 0 $k) (not (<= $next $k)))) (<= (f $k) (fold.sum $next))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-one-point, base. A sum in which all entries but one are 0 is that entry.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.sum (Int Int) Real)
(declare-fun $k () Int)
(define-fun t3 () Real (fold.sum (+ (- 1) $n) $k))
(declare-fun f (Int) Real)
(assert (= $n 0))
(assert (= (ite (<= $n 0) 0.0 (+ t3 (ite (= $k (+ (- 1) $n)) (f (+ (- 1) $n)) 0.0))) (fold.sum $n $k))) ; recurrence
(assert (= t3 (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum (+ (- 2) $n) $k) (ite (= $k (+ (- 2) $n)) (f (+ (- 2) $n)) 0.0))))) ; recurrence
(assert (not (= (ite (and (<= 0 $k) (not (<= $n $k))) (f $k) 0.0) (fold.sum $n $k)))) ; suppose that the law fails
(check-sat)
(pop 1)

; sum-one-point, step. A sum in which all entries but one are 0 is that entry.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $k () Int)
(declare-fun f (Int) Real)
(declare-fun fold.sum (Int Int) Real)
(define-fun t5 () Real (fold.sum (+ $next (- 1)) $k))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (= (ite (and (<= 0 $k) (not (<= $n $k))) (f $k) 0.0) (fold.sum $n $k))) ; induction hypothesis
(assert (= (fold.sum $next $k) (ite (<= $next 0) 0.0 (+ t5 (ite (= (+ $next (- 1)) $k) (f (+ $next (- 1))) 0.0))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum (+ (- 2) $next) $k) (ite (= $k (+ (- 2) $next)) (f (+ (- 2) $next)) 0.0))) t5)) ; recurrence
(assert (not (= (fold.sum $next $k) (ite (and (<= 0 $k) (not (<= $next $k))) (f $k) 0.0)))) ; suppose that the law fails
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

; prod-of-shortest-prods, base. A step towards Fubini.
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

; prod-of-shortest-prods, step. A step towards Fubini.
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
(assert (or (not (<= 0 $k)) (not (= $n 0)) (= (fold.prod $k $n) 1.0))) ; by prod-of-shortest-prods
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
(assert (or (not (<= 0 $k)) (not (= $n 0)) (= (fold.prod.4 $k $n) 1.0))) ; by prod-of-shortest-prods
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

; prod-flatten, base. A prod over the entries of n rows of m is the prod of each row's prod.
(push 1)
(declare-fun $n () Int)
(declare-fun $m () Int)
(declare-fun fold.prod (Int) Real)
(declare-fun fold.prod.3 (Int Int) Real)
(define-fun t4 () Real (fold.prod (+ (* $m $n) (- 1))))
(declare-fun f (Int) Real)
(declare-fun fold.prod.5 (Int Int Int) Real)
(define-fun t7 () Real (fold.prod.5 (+ (- 1) $n) $m 0))
(define-fun t8 () Int (+ (* $m $n) (* (- 1) $m)))
(assert (= $n 0))
(assert (or (not (<= 0 $m)) (not (<= 0 (* $m $n))) (= (* (fold.prod (* $m $n)) (fold.prod.3 $m (* $m $n))) (fold.prod (+ $m (* $m $n)))))) ; by prod-range-split
(assert (= (ite (<= (* $m $n) 0) 1.0 (* t4 (f (+ (* $m $n) (- 1))))) (fold.prod (* $m $n)))) ; recurrence
(assert (= (fold.prod.5 $n $m 0) (ite (<= $n 0) 1.0 (* t7 (fold.prod.3 $m t8))))) ; recurrence
(assert (= (fold.prod.3 $m t8) (ite (<= $m 0) 1.0 (* (fold.prod.3 (+ $m (- 1)) t8) (f (+ (* $m $n) (- 1))))))) ; recurrence
(assert (= t7 (ite (<= (+ (- 1) $n) 0) 1.0 (* (fold.prod.5 (+ (- 2) $n) $m 0) (fold.prod.3 $m (+ (* (- 2) $m) (* $m $n))))))) ; recurrence
(assert (= (ite (<= (+ (* $m $n) (- 1)) 0) 1.0 (* (fold.prod (+ (* $m $n) (- 2))) (f (+ (* $m $n) (- 2))))) t4)) ; recurrence
(assert (not (or (not (<= 0 $m)) (= (fold.prod.5 $n $m 0) (fold.prod (* $m $n)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-flatten, step. A prod over the entries of n rows of m is the prod of each row's prod.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.prod (Int Int Int) Real)
(declare-fun fold.prod.4 (Int) Real)
(declare-fun fold.prod.5 (Int Int) Real)
(define-fun t6 () Real (fold.prod (+ $next (- 1)) $m 0))
(define-fun t7 () Int (+ (* $m $next) (* (- 1) $m)))
(define-fun t8 () Real (fold.prod.4 (* $m $next)))
(define-fun t9 () Real (fold.prod.4 (+ (* $m $next) (- 1))))
(declare-fun f (Int) Real)
(define-fun t11 () Real (f (+ (* $m $next) (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (<= 0 $m)) (= (fold.prod $n $m 0) (fold.prod.4 (* $m $n))))) ; induction hypothesis
(assert (or (not (<= 0 $m)) (not (<= 0 (* $m $n))) (= (* (fold.prod.4 (* $m $n)) (fold.prod.5 $m (* $m $n))) (fold.prod.4 (+ $m (* $m $n)))))) ; by prod-range-split
(assert (= (fold.prod $next $m 0) (ite (<= $next 0) 1.0 (* t6 (fold.prod.5 $m t7))))) ; recurrence
(assert (= t8 (ite (<= (* $m $next) 0) 1.0 (* t9 t11)))) ; recurrence
(assert (= (ite (<= (+ (* $m $next) (- 1)) 0) 1.0 (* (fold.prod.4 (+ (* $m $next) (- 2))) (f (+ (* $m $next) (- 2))))) t9)) ; recurrence
(assert (= (ite (<= $m 0) 1.0 (* (fold.prod.5 (+ $m (- 1)) t7) t11)) (fold.prod.5 $m t7))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) 1.0 (* (fold.prod (+ (- 2) $next) $m 0) (fold.prod.5 $m (+ (* $m $next) (* (- 2) $m))))) t6)) ; recurrence
(assert (not (or (not (<= 0 $m)) (= t8 (fold.prod $next $m 0))))) ; suppose that the law fails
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

; prod-of-exp, base. The product of exponentials is the exponential of the sum.
(push 1)
(declare-fun $n () Int)
(declare-fun exp (Int) Real)
(declare-fun fold.sum (Int) Real)
(define-fun t3 () Real (exp (to_int (fold.sum $n))))
(declare-fun f (Int) Real)
(declare-fun fold.prod (Int) Real)
(assert (= $n 0))
(assert (and (= (exp 0) 1.0) (= (* t3 (exp (to_int (f $n)))) (exp (to_int (+ (fold.sum $n) (f $n))))))) ; exp(0) = 1 and exp(a + b) = exp(a) exp(b)
(assert (= (fold.prod $n) (ite (<= $n 0) 1.0 (* (fold.prod (+ (- 1) $n)) (exp (to_int (f (+ (- 1) $n)))))))) ; recurrence
(assert (= (ite (<= $n 0) 0.0 (+ (fold.sum (+ (- 1) $n)) (f (+ (- 1) $n)))) (fold.sum $n))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 0.0 (+ (fold.sum (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.sum (+ (- 1) $n)))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) 1.0 (* (fold.prod (+ (- 2) $n)) (exp (to_int (f (+ (- 2) $n)))))) (fold.prod (+ (- 1) $n)))) ; recurrence
(assert (not (= t3 (fold.prod $n)))) ; suppose that the law fails
(check-sat)
(pop 1)

; prod-of-exp, step. The product of exponentials is the exponential of the sum.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun exp (Int) Real)
(declare-fun fold.sum (Int) Real)
(define-fun t4 () Real (exp (to_int (fold.sum $n))))
(declare-fun fold.prod (Int) Real)
(declare-fun f (Int) Real)
(define-fun t7 () Real (fold.sum (+ $next (- 1))))
(define-fun t8 () Real (fold.prod (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (= t4 (fold.prod $n))) ; induction hypothesis
(assert (and (= (exp 0) 1.0) (= (* t4 (exp (to_int (f $n)))) (exp (to_int (+ (fold.sum $n) (f $n))))))) ; exp(0) = 1 and exp(a + b) = exp(a) exp(b)
(assert (= (fold.sum $next) (ite (<= $next 0) 0.0 (+ t7 (f (+ $next (- 1))))))) ; recurrence
(assert (= (fold.prod $next) (ite (<= $next 0) 1.0 (* t8 (exp (to_int (f (+ $next (- 1))))))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) 1.0 (* (fold.prod (+ (- 2) $next)) (exp (to_int (f (+ (- 2) $next)))))) t8)) ; recurrence
(assert (= t7 (ite (<= (+ $next (- 1)) 0) 0.0 (+ (fold.sum (+ (- 2) $next)) (f (+ (- 2) $next)))))) ; recurrence
(assert (not (= (fold.prod $next) (exp (to_int (fold.sum $next)))))) ; suppose that the law fails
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

; max-distributes, base. The max of two entries joined is their two maxs joined.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.max (Int) Real)
(declare-fun f (Int) Real)
(declare-fun g (Int) Real)
(define-fun t4 () Real (ite (>= (f (+ (- 1) $n)) (g (+ (- 1) $n))) (f (+ (- 1) $n)) (g (+ (- 1) $n))))
(declare-fun fold.max.4 (Int) Real)
(define-fun t6 () Real (fold.max.4 (+ (- 1) $n)))
(declare-fun fold.max.5 (Int) Real)
(define-fun t8 () Real (fold.max.5 (+ (- 1) $n)))
(define-fun t9 () Real (fold.max.5 (+ (- 2) $n)))
(define-fun t10 () Real (fold.max.4 (+ (- 2) $n)))
(define-fun t11 () Real (ite (>= (f (+ (- 2) $n)) (g (+ (- 2) $n))) (f (+ (- 2) $n)) (g (+ (- 2) $n))))
(assert (= $n 0))
(assert (or (<= $n 0) (= (fold.max $n) (ite (= $n 1) t4 (ite (>= (fold.max (+ (- 1) $n)) t4) (fold.max (+ (- 1) $n)) t4))))) ; recurrence
(assert (or (<= $n 0) (= (ite (= $n 1) (g (+ (- 1) $n)) (ite (>= t6 (g (+ (- 1) $n))) t6 (g (+ (- 1) $n)))) (fold.max.4 $n)))) ; recurrence
(assert (or (<= $n 0) (= (ite (= $n 1) (f (+ (- 1) $n)) (ite (>= t8 (f (+ (- 1) $n))) t8 (f (+ (- 1) $n)))) (fold.max.5 $n)))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t8 (ite (= (+ (- 1) $n) 1) (f (+ (- 2) $n)) (ite (>= t9 (f (+ (- 2) $n))) t9 (f (+ (- 2) $n))))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= (ite (= (+ (- 1) $n) 1) (g (+ (- 2) $n)) (ite (>= t10 (g (+ (- 2) $n))) t10 (g (+ (- 2) $n)))) t6))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= (fold.max (+ (- 1) $n)) (ite (= (+ (- 1) $n) 1) t11 (ite (>= (fold.max (+ (- 2) $n)) t11) (fold.max (+ (- 2) $n)) t11))))) ; recurrence
(assert (not (or (not (<= 1 $n)) (= (ite (>= (fold.max.5 $n) (fold.max.4 $n)) (fold.max.5 $n) (fold.max.4 $n)) (fold.max $n))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-distributes, step. The max of two entries joined is their two maxs joined.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fold.max.3 (Int) Real)
(declare-fun fold.max.4 (Int) Real)
(declare-fun f (Int) Real)
(declare-fun g (Int) Real)
(define-fun t7 () Real (ite (>= (f (+ $next (- 1))) (g (+ $next (- 1)))) (f (+ $next (- 1))) (g (+ $next (- 1)))))
(define-fun t8 () Real (fold.max.4 (+ $next (- 1))))
(define-fun t9 () Real (fold.max.3 (+ $next (- 1))))
(define-fun t10 () Real (fold.max (+ $next (- 1))))
(define-fun t11 () Real (fold.max (+ (- 2) $next)))
(define-fun t12 () Real (fold.max.3 (+ (- 2) $next)))
(define-fun t13 () Real (ite (>= (f (+ (- 2) $next)) (g (+ (- 2) $next))) (f (+ (- 2) $next)) (g (+ (- 2) $next))))
(define-fun t14 () Real (fold.max.4 (+ (- 2) $next)))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (<= 1 $n)) (= (ite (>= (fold.max $n) (fold.max.3 $n)) (fold.max $n) (fold.max.3 $n)) (fold.max.4 $n)))) ; induction hypothesis
(assert (or (<= $next 0) (= (ite (= $next 1) t7 (ite (>= t8 t7) t8 t7)) (fold.max.4 $next)))) ; recurrence
(assert (or (<= $next 0) (= (ite (= $next 1) (g (+ $next (- 1))) (ite (>= t9 (g (+ $next (- 1)))) t9 (g (+ $next (- 1))))) (fold.max.3 $next)))) ; recurrence
(assert (or (<= $next 0) (= (fold.max $next) (ite (= $next 1) (f (+ $next (- 1))) (ite (>= t10 (f (+ $next (- 1)))) t10 (f (+ $next (- 1)))))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) (f (+ (- 2) $next)) (ite (>= t11 (f (+ (- 2) $next))) t11 (f (+ (- 2) $next)))) t10))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= t9 (ite (= (+ $next (- 1)) 1) (g (+ (- 2) $next)) (ite (>= t12 (g (+ (- 2) $next))) t12 (g (+ (- 2) $next))))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= t8 (ite (= (+ $next (- 1)) 1) t13 (ite (>= t14 t13) t14 t13))))) ; recurrence
(assert (not (or (not (<= 1 $next)) (= (ite (>= (fold.max $next) (fold.max.3 $next)) (fold.max $next) (fold.max.3 $next)) (fold.max.4 $next))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-congruence, base. Two maxs of one length are equal unless some two entries differ.
(push 1)
(declare-fun $n () Int)
(declare-fun g (Int) Real)
(declare-fun fold.max (Int) Real)
(declare-fun f (Int) Real)
(declare-fun fold.max.4 (Int) Real)
(define-fun t5 () Real (fold.max.4 (+ (- 1) $n)))
(define-fun t6 () Real (fold.max.4 (+ (- 2) $n)))
(assert (= $n 0))
(assert (or (<= $n 0) (= (ite (= $n 1) (g (+ (- 1) $n)) (ite (>= (fold.max (+ (- 1) $n)) (g (+ (- 1) $n))) (fold.max (+ (- 1) $n)) (g (+ (- 1) $n)))) (fold.max $n)))) ; recurrence
(assert (or (<= $n 0) (= (ite (= $n 1) (f (+ (- 1) $n)) (ite (>= t5 (f (+ (- 1) $n))) t5 (f (+ (- 1) $n)))) (fold.max.4 $n)))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t5 (ite (= (+ (- 1) $n) 1) (f (+ (- 2) $n)) (ite (>= t6 (f (+ (- 2) $n))) t6 (f (+ (- 2) $n))))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= (ite (= (+ (- 1) $n) 1) (g (+ (- 2) $n)) (ite (>= (fold.max (+ (- 2) $n)) (g (+ (- 2) $n))) (fold.max (+ (- 2) $n)) (g (+ (- 2) $n)))) (fold.max (+ (- 1) $n))))) ; recurrence
(assert (not (or (not (<= 1 $n)) (= (fold.max.4 $n) (fold.max $n)) (and (not (<= $n 0)) (not (= (f 0) (g 0))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-congruence, step. Two maxs of one length are equal unless some two entries differ.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fold.max.3 (Int) Real)
(declare-fun $w () Int)
(declare-fun f (Int) Real)
(declare-fun g (Int) Real)
(define-fun t7 () Real (fold.max.3 (+ $next (- 1))))
(define-fun t8 () Real (fold.max (+ $next (- 1))))
(define-fun t9 () Real (fold.max (+ (- 2) $next)))
(define-fun t10 () Real (fold.max.3 (+ (- 2) $next)))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (<= 1 $n)) (= (fold.max $n) (fold.max.3 $n)) (and (<= 0 $w) (not (<= $n $w)) (not (= (f $w) (g $w)))))) ; induction hypothesis
(assert (or (<= $next 0) (= (ite (= $next 1) (g (+ $next (- 1))) (ite (>= t7 (g (+ $next (- 1)))) t7 (g (+ $next (- 1))))) (fold.max.3 $next)))) ; recurrence
(assert (or (<= $next 0) (= (fold.max $next) (ite (= $next 1) (f (+ $next (- 1))) (ite (>= t8 (f (+ $next (- 1)))) t8 (f (+ $next (- 1)))))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) (f (+ (- 2) $next)) (ite (>= t9 (f (+ (- 2) $next))) t9 (f (+ (- 2) $next)))) t8))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= t7 (ite (= (+ $next (- 1)) 1) (g (+ (- 2) $next)) (ite (>= t10 (g (+ (- 2) $next))) t10 (g (+ (- 2) $next))))))) ; recurrence
(assert (not (or (not (<= 1 $next)) (= (fold.max $next) (fold.max.3 $next)) (and (<= 0 $w) (not (<= $next $w)) (not (= (f $w) (g $w)))) (and (<= 0 $n) (not (<= $next $n)) (not (= (f $n) (g $n))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-of-shortest-maxs, base. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun f (Int Int) Real)
(declare-fun fold.max (Int Int) Real)
(define-fun t3 () Real (fold.max (+ (- 1) $n) 0))
(declare-fun fold.max.3 (Int Int) Real)
(declare-fun $m () Int)
(declare-fun fold.max.5 (Int Int) Real)
(define-fun t7 () Real (fold.max.5 $m (+ (- 1) $n)))
(define-fun t8 () Real (fold.max.3 (+ (- 1) $n) $m))
(define-fun t9 () Real (f (+ $m (- 1)) (+ (- 1) $n)))
(define-fun t10 () Real (fold.max.5 (+ $m (- 1)) (+ (- 1) $n)))
(define-fun t11 () Real (fold.max.5 $m (+ (- 2) $n)))
(define-fun t12 () Real (fold.max.3 (+ (- 2) $n) $m))
(define-fun t13 () Real (fold.max (+ (- 2) $n) 0))
(assert (= $n 0))
(assert (or (<= $n 0) (= (ite (= $n 1) (f 0 (+ (- 1) $n)) (ite (>= t3 (f 0 (+ (- 1) $n))) t3 (f 0 (+ (- 1) $n)))) (fold.max $n 0)))) ; recurrence
(assert (or (<= $n 0) (= (fold.max.3 $n $m) (ite (= $n 1) t7 (ite (>= t8 t7) t8 t7))))) ; recurrence
(assert (or (<= $m 0) (= t7 (ite (= $m 1) t9 (ite (>= t10 t9) t10 t9))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t8 (ite (= (+ (- 1) $n) 1) t11 (ite (>= t12 t11) t12 t11))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t3 (ite (= (+ (- 1) $n) 1) (f 0 (+ (- 2) $n)) (ite (>= t13 (f 0 (+ (- 2) $n))) t13 (f 0 (+ (- 2) $n))))))) ; recurrence
(assert (not (or (not (and (= $m 1) (<= 1 $n))) (= (fold.max.3 $n $m) (fold.max $n 0))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-of-shortest-maxs, step. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.max (Int Int) Real)
(declare-fun fold.max.4 (Int Int) Real)
(declare-fun f (Int Int) Real)
(define-fun t6 () Real (fold.max.4 (+ $next (- 1)) 0))
(declare-fun fold.max.6 (Int Int) Real)
(define-fun t8 () Real (fold.max.6 $m (+ $next (- 1))))
(define-fun t9 () Real (fold.max (+ $next (- 1)) $m))
(define-fun t10 () Real (f (+ $m (- 1)) (+ $next (- 1))))
(define-fun t11 () Real (fold.max.6 (+ $m (- 1)) (+ $next (- 1))))
(define-fun t12 () Real (fold.max.6 $m (+ (- 2) $next)))
(define-fun t13 () Real (fold.max (+ (- 2) $next) $m))
(define-fun t14 () Real (fold.max.4 (+ (- 2) $next) 0))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (= $m 1) (<= 1 $n))) (= (fold.max $n $m) (fold.max.4 $n 0)))) ; induction hypothesis
(assert (or (<= $next 0) (= (ite (= $next 1) (f 0 (+ $next (- 1))) (ite (>= t6 (f 0 (+ $next (- 1)))) t6 (f 0 (+ $next (- 1))))) (fold.max.4 $next 0)))) ; recurrence
(assert (or (<= $next 0) (= (fold.max $next $m) (ite (= $next 1) t8 (ite (>= t9 t8) t9 t8))))) ; recurrence
(assert (or (<= $m 0) (= (ite (= $m 1) t10 (ite (>= t11 t10) t11 t10)) t8))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) t12 (ite (>= t13 t12) t13 t12)) t9))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= t6 (ite (= (+ $next (- 1)) 1) (f 0 (+ (- 2) $next)) (ite (>= t14 (f 0 (+ (- 2) $next))) t14 (f 0 (+ (- 2) $next))))))) ; recurrence
(assert (not (or (not (and (= $m 1) (<= 1 $next))) (= (fold.max $next $m) (fold.max.4 $next 0))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-of-longer-maxs, base. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.max (Int Int) Real)
(declare-fun $a () Int)
(declare-fun fold.max.3 (Int Int) Real)
(define-fun t4 () Real (fold.max.3 $a (+ (- 1) $n)))
(define-fun t5 () Real (fold.max (+ (- 1) $n) $a))
(declare-fun fold.max.4 (Int Int) Real)
(declare-fun $m () Int)
(declare-fun f (Int Int) Real)
(define-fun t9 () Real (fold.max.4 (+ (- 1) $n) $m))
(define-fun t10 () Real (fold.max.3 $m (+ (- 1) $n)))
(define-fun t11 () Real (fold.max (+ (- 1) $n) $m))
(define-fun t12 () Real (f (+ $m (- 1)) (+ (- 1) $n)))
(define-fun t13 () Real (fold.max.3 (+ $m (- 1)) (+ (- 1) $n)))
(define-fun t14 () Real (fold.max.3 $m (+ (- 2) $n)))
(define-fun t15 () Real (fold.max (+ (- 2) $n) $m))
(define-fun t16 () Real (fold.max.4 (+ (- 2) $n) $m))
(define-fun t17 () Real (f (+ $a (- 1)) (+ (- 1) $n)))
(define-fun t18 () Real (fold.max.3 (+ $a (- 1)) (+ (- 1) $n)))
(define-fun t19 () Real (fold.max.3 $a (+ (- 2) $n)))
(define-fun t20 () Real (fold.max (+ (- 2) $n) $a))
(assert (= $n 0))
(assert (or (<= $n 0) (= (fold.max $n $a) (ite (= $n 1) t4 (ite (>= t5 t4) t5 t4))))) ; recurrence
(assert (or (<= $n 0) (= (fold.max.4 $n $m) (ite (= $n 1) (f $m (+ (- 1) $n)) (ite (>= t9 (f $m (+ (- 1) $n))) t9 (f $m (+ (- 1) $n))))))) ; recurrence
(assert (or (<= $n 0) (= (fold.max $n $m) (ite (= $n 1) t10 (ite (>= t11 t10) t11 t10))))) ; recurrence
(assert (or (<= $m 0) (= t10 (ite (= $m 1) t12 (ite (>= t13 t12) t13 t12))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t11 (ite (= (+ (- 1) $n) 1) t14 (ite (>= t15 t14) t15 t14))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t9 (ite (= (+ (- 1) $n) 1) (f $m (+ (- 2) $n)) (ite (>= t16 (f $m (+ (- 2) $n))) t16 (f $m (+ (- 2) $n))))))) ; recurrence
(assert (or (<= $a 0) (= t4 (ite (= $a 1) t17 (ite (>= t18 t17) t18 t17))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= (ite (= (+ (- 1) $n) 1) t19 (ite (>= t20 t19) t20 t19)) t5))) ; recurrence
(assert (not (or (not (and (<= 1 $m) (<= 1 $n) (= $a (+ $m 1)))) (= (ite (>= (fold.max $n $m) (fold.max.4 $n $m)) (fold.max $n $m) (fold.max.4 $n $m)) (fold.max $n $a))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-of-longer-maxs, step. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun $a () Int)
(declare-fun fold.max (Int Int) Real)
(declare-fun fold.max.5 (Int Int) Real)
(declare-fun f (Int Int) Real)
(define-fun t7 () Real (fold.max.5 (+ $next (- 1)) $m))
(declare-fun fold.max.7 (Int Int) Real)
(define-fun t9 () Real (fold.max.7 $m (+ $next (- 1))))
(define-fun t10 () Real (fold.max (+ $next (- 1)) $m))
(define-fun t11 () Real (fold.max.7 $a (+ $next (- 1))))
(define-fun t12 () Real (fold.max (+ $next (- 1)) $a))
(define-fun t13 () Real (f (+ $a (- 1)) (+ $next (- 1))))
(define-fun t14 () Real (fold.max.7 (+ $a (- 1)) (+ $next (- 1))))
(define-fun t15 () Real (fold.max.7 $a (+ (- 2) $next)))
(define-fun t16 () Real (fold.max (+ (- 2) $next) $a))
(define-fun t17 () Real (f (+ $m (- 1)) (+ $next (- 1))))
(define-fun t18 () Real (fold.max.7 (+ $m (- 1)) (+ $next (- 1))))
(define-fun t19 () Real (fold.max.7 $m (+ (- 2) $next)))
(define-fun t20 () Real (fold.max (+ (- 2) $next) $m))
(define-fun t21 () Real (fold.max.5 (+ (- 2) $next) $m))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (<= 1 $m) (<= 1 $n) (= $a (+ $m 1)))) (= (ite (>= (fold.max $n $m) (fold.max.5 $n $m)) (fold.max $n $m) (fold.max.5 $n $m)) (fold.max $n $a)))) ; induction hypothesis
(assert (or (<= $next 0) (= (ite (= $next 1) (f $m (+ $next (- 1))) (ite (>= t7 (f $m (+ $next (- 1)))) t7 (f $m (+ $next (- 1))))) (fold.max.5 $next $m)))) ; recurrence
(assert (or (<= $next 0) (= (fold.max $next $m) (ite (= $next 1) t9 (ite (>= t10 t9) t10 t9))))) ; recurrence
(assert (or (<= $next 0) (= (ite (= $next 1) t11 (ite (>= t12 t11) t12 t11)) (fold.max $next $a)))) ; recurrence
(assert (or (<= $a 0) (= t11 (ite (= $a 1) t13 (ite (>= t14 t13) t14 t13))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) t15 (ite (>= t16 t15) t16 t15)) t12))) ; recurrence
(assert (or (<= $m 0) (= (ite (= $m 1) t17 (ite (>= t18 t17) t18 t17)) t9))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) t19 (ite (>= t20 t19) t20 t19)) t10))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= t7 (ite (= (+ $next (- 1)) 1) (f $m (+ (- 2) $next)) (ite (>= t21 (f $m (+ (- 2) $next))) t21 (f $m (+ (- 2) $next))))))) ; recurrence
(assert (not (or (not (and (<= 1 $m) (<= 1 $next) (= $a (+ $m 1)))) (= (fold.max $next $a) (ite (>= (fold.max $next $m) (fold.max.5 $next $m)) (fold.max $next $m) (fold.max.5 $next $m)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-fubini, base. Two nested maxs may be swapped.
(push 1)
(declare-fun $n () Int)
(declare-fun $k () Int)
(declare-fun $next () Int)
(declare-fun fold.max (Int Int) Real)
(declare-fun fold.max.4 (Int Int) Real)
(declare-fun fold.max.5 (Int Int) Real)
(define-fun t6 () Real (fold.max.5 $n (+ $k (- 1))))
(define-fun t7 () Real (fold.max.4 (+ $k (- 1)) $n))
(declare-fun fold.max.6 (Int Int) Real)
(define-fun t9 () Real (fold.max $k (+ (- 1) $n)))
(define-fun t10 () Real (fold.max.6 (+ (- 1) $n) $k))
(declare-fun f (Int Int) Real)
(define-fun t12 () Real (f (+ (- 1) $n) (+ $k (- 1))))
(define-fun t13 () Real (fold.max (+ $k (- 1)) (+ (- 1) $n)))
(define-fun t14 () Real (fold.max $k (+ (- 2) $n)))
(define-fun t15 () Real (fold.max.6 (+ (- 2) $n) $k))
(define-fun t16 () Real (fold.max.5 (+ (- 1) $n) (+ $k (- 1))))
(define-fun t17 () Real (fold.max.5 $n (+ $k (- 2))))
(define-fun t18 () Real (fold.max.4 (+ $k (- 2)) $n))
(assert (= $n 0))
(assert (or (not (<= 0 $k)) (not (and (= $next 1) (<= 1 $k))) (= (fold.max $k 0) (fold.max.4 $k $next)))) ; by max-of-shortest-maxs
(assert (or (not (<= 0 $k)) (not (and (<= 1 $n) (<= 1 $k) (= (+ $n 1) $next))) (= (fold.max.4 $k $next) (ite (>= (fold.max.4 $k $n) (fold.max $k $n)) (fold.max.4 $k $n) (fold.max $k $n))))) ; by max-of-longer-maxs
(assert (or (<= $k 0) (= (fold.max.4 $k $n) (ite (= $k 1) t6 (ite (>= t7 t6) t7 t6))))) ; recurrence
(assert (or (<= $n 0) (= (fold.max.6 $n $k) (ite (= $n 1) t9 (ite (>= t10 t9) t10 t9))))) ; recurrence
(assert (or (<= $k 0) (= (ite (= $k 1) t12 (ite (>= t13 t12) t13 t12)) t9))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t10 (ite (= (+ (- 1) $n) 1) t14 (ite (>= t15 t14) t15 t14))))) ; recurrence
(assert (or (<= $n 0) (= t6 (ite (= $n 1) t12 (ite (>= t16 t12) t16 t12))))) ; recurrence
(assert (or (<= (+ $k (- 1)) 0) (= t7 (ite (= (+ $k (- 1)) 1) t17 (ite (>= t18 t17) t18 t17))))) ; recurrence
(assert (not (or (not (and (<= 1 $k) (<= 1 $n))) (= (fold.max.6 $n $k) (fold.max.4 $k $n))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-fubini, step. Two nested maxs may be swapped.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $k () Int)
(declare-fun fold.max (Int Int) Real)
(declare-fun fold.max.4 (Int Int) Real)
(declare-fun fold.max.5 (Int Int) Real)
(declare-fun fold.max.6 (Int Int) Real)
(define-fun t7 () Real (fold.max.6 $next (+ $k (- 1))))
(define-fun t8 () Real (fold.max.4 (+ $k (- 1)) $next))
(define-fun t9 () Real (fold.max.5 $k (+ $next (- 1))))
(define-fun t10 () Real (fold.max (+ $next (- 1)) $k))
(declare-fun f (Int Int) Real)
(define-fun t12 () Real (f (+ $next (- 1)) (+ $k (- 1))))
(define-fun t13 () Real (fold.max.5 (+ $k (- 1)) (+ $next (- 1))))
(define-fun t14 () Real (fold.max.5 $k (+ (- 2) $next)))
(define-fun t15 () Real (fold.max (+ (- 2) $next) $k))
(define-fun t16 () Real (fold.max.6 (+ $next (- 1)) (+ $k (- 1))))
(define-fun t17 () Real (fold.max.6 $next (+ $k (- 2))))
(define-fun t18 () Real (fold.max.4 (+ $k (- 2)) $next))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (<= 1 $k) (<= 1 $n))) (= (fold.max $n $k) (fold.max.4 $k $n)))) ; induction hypothesis
(assert (or (not (<= 0 $k)) (not (and (= $next 1) (<= 1 $k))) (= (fold.max.5 $k 0) (fold.max.4 $k $next)))) ; by max-of-shortest-maxs
(assert (or (not (<= 0 $k)) (not (and (<= 1 $n) (<= 1 $k) (= (+ $n 1) $next))) (= (fold.max.4 $k $next) (ite (>= (fold.max.4 $k $n) (fold.max.5 $k $n)) (fold.max.4 $k $n) (fold.max.5 $k $n))))) ; by max-of-longer-maxs
(assert (or (<= $k 0) (= (fold.max.4 $k $next) (ite (= $k 1) t7 (ite (>= t8 t7) t8 t7))))) ; recurrence
(assert (or (<= $next 0) (= (fold.max $next $k) (ite (= $next 1) t9 (ite (>= t10 t9) t10 t9))))) ; recurrence
(assert (or (<= $k 0) (= (ite (= $k 1) t12 (ite (>= t13 t12) t13 t12)) t9))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) t14 (ite (>= t15 t14) t15 t14)) t10))) ; recurrence
(assert (or (<= $next 0) (= (ite (= $next 1) t12 (ite (>= t16 t12) t16 t12)) t7))) ; recurrence
(assert (or (<= (+ $k (- 1)) 0) (= t8 (ite (= (+ $k (- 1)) 1) t17 (ite (>= t18 t17) t18 t17))))) ; recurrence
(assert (not (or (not (and (<= 1 $k) (<= 1 $next))) (= (fold.max $next $k) (fold.max.4 $k $next))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-range-split, base. A max may be cut in two at any index.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.max (Int Int) Real)
(declare-fun $m () Int)
(declare-fun f (Int) Real)
(define-fun t4 () Real (fold.max (+ (- 1) $n) $m))
(declare-fun fold.max.4 (Int) Real)
(define-fun t6 () Real (fold.max.4 (+ $m (- 1))))
(define-fun t7 () Real (fold.max.4 (+ $m (- 1) $n)))
(define-fun t8 () Real (fold.max.4 (+ $m (- 2) $n)))
(define-fun t9 () Real (fold.max.4 (+ $m (- 2))))
(define-fun t10 () Real (fold.max (+ (- 2) $n) $m))
(assert (= $n 0))
(assert (or (<= $n 0) (= (fold.max $n $m) (ite (= $n 1) (f (+ $m (- 1) $n)) (ite (>= t4 (f (+ $m (- 1) $n))) t4 (f (+ $m (- 1) $n))))))) ; recurrence
(assert (or (<= $m 0) (= (ite (= $m 1) (f (+ $m (- 1))) (ite (>= t6 (f (+ $m (- 1)))) t6 (f (+ $m (- 1))))) (fold.max.4 $m)))) ; recurrence
(assert (or (<= (+ $m $n) 0) (= (ite (= (+ $m $n) 1) (f (+ $m (- 1) $n)) (ite (>= t7 (f (+ $m (- 1) $n))) t7 (f (+ $m (- 1) $n)))) (fold.max.4 (+ $m $n))))) ; recurrence
(assert (or (<= (+ $m (- 1) $n) 0) (= t7 (ite (= (+ $m (- 1) $n) 1) (f (+ $m (- 2) $n)) (ite (>= t8 (f (+ $m (- 2) $n))) t8 (f (+ $m (- 2) $n))))))) ; recurrence
(assert (or (<= (+ $m (- 1)) 0) (= t6 (ite (= (+ $m (- 1)) 1) (f (+ $m (- 2))) (ite (>= t9 (f (+ $m (- 2)))) t9 (f (+ $m (- 2)))))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= (ite (= (+ (- 1) $n) 1) (f (+ $m (- 2) $n)) (ite (>= t10 (f (+ $m (- 2) $n))) t10 (f (+ $m (- 2) $n)))) t4))) ; recurrence
(assert (not (or (not (and (<= 1 $m) (<= 1 $n))) (= (fold.max.4 (+ $m $n)) (ite (>= (fold.max.4 $m) (fold.max $n $m)) (fold.max.4 $m) (fold.max $n $m)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-range-split, step. A max may be cut in two at any index.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fold.max.4 (Int Int) Real)
(declare-fun f (Int) Real)
(define-fun t6 () Real (fold.max.4 (+ $next (- 1)) $m))
(define-fun t7 () Real (fold.max (+ $m $next (- 1))))
(define-fun t8 () Real (fold.max (+ $m (- 2) $next)))
(define-fun t9 () Real (fold.max.4 (+ (- 2) $next) $m))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (<= 1 $m) (<= 1 $n))) (= (fold.max (+ $m $n)) (ite (>= (fold.max $m) (fold.max.4 $n $m)) (fold.max $m) (fold.max.4 $n $m))))) ; induction hypothesis
(assert (or (<= $next 0) (= (fold.max.4 $next $m) (ite (= $next 1) (f (+ $m $next (- 1))) (ite (>= t6 (f (+ $m $next (- 1)))) t6 (f (+ $m $next (- 1)))))))) ; recurrence
(assert (or (<= $m 0) (= (ite (= $m 1) (f (+ $m (- 1))) (ite (>= (fold.max (+ $m (- 1))) (f (+ $m (- 1)))) (fold.max (+ $m (- 1))) (f (+ $m (- 1))))) (fold.max $m)))) ; recurrence
(assert (or (<= (+ $m $next) 0) (= (fold.max (+ $m $next)) (ite (= (+ $m $next) 1) (f (+ $m $next (- 1))) (ite (>= t7 (f (+ $m $next (- 1)))) t7 (f (+ $m $next (- 1)))))))) ; recurrence
(assert (or (<= (+ $m $next (- 1)) 0) (= (ite (= (+ $m $next (- 1)) 1) (f (+ $m (- 2) $next)) (ite (>= t8 (f (+ $m (- 2) $next))) t8 (f (+ $m (- 2) $next)))) t7))) ; recurrence
(assert (or (<= (+ $m (- 1)) 0) (= (fold.max (+ $m (- 1))) (ite (= (+ $m (- 1)) 1) (f (+ $m (- 2))) (ite (>= (fold.max (+ $m (- 2))) (f (+ $m (- 2)))) (fold.max (+ $m (- 2))) (f (+ $m (- 2)))))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) (f (+ $m (- 2) $next)) (ite (>= t9 (f (+ $m (- 2) $next))) t9 (f (+ $m (- 2) $next)))) t6))) ; recurrence
(assert (not (or (not (and (<= 1 $m) (<= 1 $next))) (= (fold.max (+ $m $next)) (ite (>= (fold.max $m) (fold.max.4 $next $m)) (fold.max $m) (fold.max.4 $next $m)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-from-zero, base. A step towards the first row or chunk.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.max (Int Int) Real)
(declare-fun $m () Int)
(declare-fun f (Int) Real)
(define-fun t4 () Real (fold.max (+ (- 1) $n) $m))
(declare-fun fold.max.4 (Int) Real)
(define-fun t6 () Real (fold.max.4 (+ (- 1) $n)))
(define-fun t7 () Real (fold.max.4 (+ (- 2) $n)))
(define-fun t8 () Real (fold.max (+ (- 2) $n) $m))
(assert (= $n 0))
(assert (or (<= $n 0) (= (fold.max $n $m) (ite (= $n 1) (f (+ $m (- 1) $n)) (ite (>= t4 (f (+ $m (- 1) $n))) t4 (f (+ $m (- 1) $n))))))) ; recurrence
(assert (or (<= $n 0) (= (ite (= $n 1) (f (+ (- 1) $n)) (ite (>= t6 (f (+ (- 1) $n))) t6 (f (+ (- 1) $n)))) (fold.max.4 $n)))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t6 (ite (= (+ (- 1) $n) 1) (f (+ (- 2) $n)) (ite (>= t7 (f (+ (- 2) $n))) t7 (f (+ (- 2) $n))))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= (ite (= (+ (- 1) $n) 1) (f (+ $m (- 2) $n)) (ite (>= t8 (f (+ $m (- 2) $n))) t8 (f (+ $m (- 2) $n)))) t4))) ; recurrence
(assert (not (or (not (and (= $m 0) (<= 1 $n))) (= (fold.max.4 $n) (fold.max $n $m))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-from-zero, step. A step towards the first row or chunk.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fold.max.4 (Int Int) Real)
(declare-fun f (Int) Real)
(define-fun t6 () Real (fold.max.4 (+ $next (- 1)) $m))
(define-fun t7 () Real (fold.max (+ $next (- 1))))
(define-fun t8 () Real (fold.max (+ (- 2) $next)))
(define-fun t9 () Real (fold.max.4 (+ (- 2) $next) $m))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (= $m 0) (<= 1 $n))) (= (fold.max $n) (fold.max.4 $n $m)))) ; induction hypothesis
(assert (or (<= $next 0) (= (fold.max.4 $next $m) (ite (= $next 1) (f (+ $m $next (- 1))) (ite (>= t6 (f (+ $m $next (- 1)))) t6 (f (+ $m $next (- 1)))))))) ; recurrence
(assert (or (<= $next 0) (= (fold.max $next) (ite (= $next 1) (f (+ $next (- 1))) (ite (>= t7 (f (+ $next (- 1)))) t7 (f (+ $next (- 1)))))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) (f (+ (- 2) $next)) (ite (>= t8 (f (+ (- 2) $next))) t8 (f (+ (- 2) $next)))) t7))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) (f (+ $m (- 2) $next)) (ite (>= t9 (f (+ $m (- 2) $next))) t9 (f (+ $m (- 2) $next)))) t6))) ; recurrence
(assert (not (or (not (and (= $m 0) (<= 1 $next))) (= (fold.max $next) (fold.max.4 $next $m))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-flatten, base. A max over the entries of n rows of m is the max of each row's max.
(push 1)
(declare-fun $n () Int)
(declare-fun $m () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fold.max.3 (Int Int) Real)
(define-fun t4 () Real (fold.max.3 $m (* $m $n)))
(define-fun t5 () Int (+ (* $m $n) (* (- 1) $m)))
(declare-fun fold.max.4 (Int Int Int) Real)
(define-fun t7 () Real (fold.max.4 (+ (- 1) $n) $m 0))
(declare-fun f (Int) Real)
(define-fun t9 () Real (fold.max (+ (* $m $n) (- 1))))
(define-fun t10 () Real (fold.max (+ (* $m $n) (- 2))))
(define-fun t11 () Real (fold.max.3 (+ $m (- 1)) t5))
(define-fun t12 () Real (fold.max.3 $m (+ (* (- 2) $m) (* $m $n))))
(define-fun t13 () Real (fold.max.4 (+ (- 2) $n) $m 0))
(assert (= $n 0))
(assert (or (not (<= 0 $m)) (not (and (<= 1 (* $m $n)) (<= 1 $m))) (= (fold.max (+ $m (* $m $n))) (ite (>= (fold.max (* $m $n)) t4) (fold.max (* $m $n)) t4)))) ; by max-range-split
(assert (or (not (<= 0 $m)) (not (and (= (* $m $n) 0) (<= 1 $m))) (= t4 (fold.max $m)))) ; by max-from-zero
(assert (or (<= $n 0) (= (ite (= $n 1) (fold.max.3 $m t5) (ite (>= t7 (fold.max.3 $m t5)) t7 (fold.max.3 $m t5))) (fold.max.4 $n $m 0)))) ; recurrence
(assert (or (<= (* $m $n) 0) (= (fold.max (* $m $n)) (ite (= (* $m $n) 1) (f (+ (* $m $n) (- 1))) (ite (>= t9 (f (+ (* $m $n) (- 1)))) t9 (f (+ (* $m $n) (- 1)))))))) ; recurrence
(assert (or (<= (+ (* $m $n) (- 1)) 0) (= (ite (= (+ (* $m $n) (- 1)) 1) (f (+ (* $m $n) (- 2))) (ite (>= t10 (f (+ (* $m $n) (- 2)))) t10 (f (+ (* $m $n) (- 2))))) t9))) ; recurrence
(assert (or (<= $m 0) (= (fold.max.3 $m t5) (ite (= $m 1) (f (+ (* $m $n) (- 1))) (ite (>= t11 (f (+ (* $m $n) (- 1)))) t11 (f (+ (* $m $n) (- 1)))))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t7 (ite (= (+ (- 1) $n) 1) t12 (ite (>= t13 t12) t13 t12))))) ; recurrence
(assert (not (or (not (and (<= 1 $m) (<= 1 $n))) (= (fold.max (* $m $n)) (fold.max.4 $n $m 0))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-flatten, step. A max over the entries of n rows of m is the max of each row's max.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.max (Int) Real)
(declare-fun fold.max.4 (Int Int Int) Real)
(declare-fun fold.max.5 (Int Int) Real)
(define-fun t6 () Real (fold.max.5 $m (* $m $n)))
(define-fun t7 () Int (+ (* $m $next) (* (- 1) $m)))
(define-fun t8 () Real (fold.max.4 (+ $next (- 1)) $m 0))
(declare-fun f (Int) Real)
(define-fun t10 () Real (f (+ (* $m $next) (- 1))))
(define-fun t11 () Real (fold.max (+ (* $m $next) (- 1))))
(define-fun t12 () Real (f (+ (* $m $next) (- 2))))
(define-fun t13 () Real (fold.max (+ (* $m $next) (- 2))))
(define-fun t14 () Real (fold.max.5 (+ $m (- 1)) t7))
(define-fun t15 () Real (fold.max.5 $m (+ (* $m $next) (* (- 2) $m))))
(define-fun t16 () Real (fold.max.4 (+ (- 2) $next) $m 0))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (<= 1 $m) (<= 1 $n))) (= (fold.max (* $m $n)) (fold.max.4 $n $m 0)))) ; induction hypothesis
(assert (or (not (<= 0 $m)) (not (and (<= 1 (* $m $n)) (<= 1 $m))) (= (fold.max (+ $m (* $m $n))) (ite (>= (fold.max (* $m $n)) t6) (fold.max (* $m $n)) t6)))) ; by max-range-split
(assert (or (not (<= 0 $m)) (not (and (= (* $m $n) 0) (<= 1 $m))) (= t6 (fold.max $m)))) ; by max-from-zero
(assert (or (<= $next 0) (= (fold.max.4 $next $m 0) (ite (= $next 1) (fold.max.5 $m t7) (ite (>= t8 (fold.max.5 $m t7)) t8 (fold.max.5 $m t7)))))) ; recurrence
(assert (or (<= (* $m $next) 0) (= (ite (= (* $m $next) 1) t10 (ite (>= t11 t10) t11 t10)) (fold.max (* $m $next))))) ; recurrence
(assert (or (<= (+ (* $m $next) (- 1)) 0) (= (ite (= (+ (* $m $next) (- 1)) 1) t12 (ite (>= t13 t12) t13 t12)) t11))) ; recurrence
(assert (or (<= $m 0) (= (fold.max.5 $m t7) (ite (= $m 1) t10 (ite (>= t14 t10) t14 t10))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) t15 (ite (>= t16 t15) t16 t15)) t8))) ; recurrence
(assert (not (or (not (and (<= 1 $m) (<= 1 $next))) (= (fold.max (* $m $next)) (fold.max.4 $next $m 0))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-partition, base. The max over consecutive chunks of each chunk's max is the max of all.
(push 1)
(declare-fun $n () Int)
(declare-fun offset (Int) Int)
(declare-fun length (Int) Int)
(define-fun t3 () Int (+ (offset $n) (length $n)))
(declare-fun fold.max (Int) Real)
(declare-fun fold.max.4 (Int Int) Real)
(define-fun t6 () Real (fold.max.4 (length $n) (offset $n)))
(declare-fun f (Int) Real)
(define-fun t8 () Real (f (+ (offset $n) (- 1))))
(define-fun t9 () Real (fold.max (+ (offset $n) (- 1))))
(declare-fun fold.max.6 (Int Int) Real)
(define-fun t11 () Real (fold.max.4 (length (+ (- 1) $n)) (offset (+ (- 1) $n))))
(define-fun t12 () Real (fold.max.6 (+ (- 1) $n) 0))
(define-fun t13 () Real (f (+ (offset (+ (- 1) $n)) (- 1) (length (+ (- 1) $n)))))
(define-fun t14 () Real (fold.max.4 (+ (- 1) (length (+ (- 1) $n))) (offset (+ (- 1) $n))))
(define-fun t15 () Real (fold.max.4 (length (+ (- 2) $n)) (offset (+ (- 2) $n))))
(define-fun t16 () Real (fold.max.6 (+ (- 2) $n) 0))
(define-fun t17 () Real (f (+ (offset $n) (- 2))))
(define-fun t18 () Real (fold.max (+ (offset $n) (- 2))))
(assert (= $n 0))
(assert (and (= (offset 0) 0) (= (offset (+ $n 1)) t3) (<= 0 (offset $n)) (<= 0 (length $n)))) ; by chunks-consecutive
(assert (or (not (<= 0 (length $n))) (not (and (<= 1 (offset $n)) (<= 1 (length $n)))) (= (ite (>= (fold.max (offset $n)) t6) (fold.max (offset $n)) t6) (fold.max t3)))) ; by max-range-split
(assert (or (not (<= 0 (length $n))) (not (and (= (offset $n) 0) (<= 1 (length $n)))) (= (fold.max (length $n)) t6))) ; by max-from-zero
(assert (and (<= 1 (length $n)) (<= $n (offset $n)))) ; no chunk is empty
(assert (or (<= (offset $n) 0) (= (ite (= (offset $n) 1) t8 (ite (>= t9 t8) t9 t8)) (fold.max (offset $n))))) ; recurrence
(assert (or (<= $n 0) (= (fold.max.6 $n 0) (ite (= $n 1) t11 (ite (>= t12 t11) t12 t11))))) ; recurrence
(assert (or (<= (length (+ (- 1) $n)) 0) (= t11 (ite (= (length (+ (- 1) $n)) 1) t13 (ite (>= t14 t13) t14 t13))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t12 (ite (= (+ (- 1) $n) 1) t15 (ite (>= t16 t15) t16 t15))))) ; recurrence
(assert (or (<= (+ (offset $n) (- 1)) 0) (= (ite (= (+ (offset $n) (- 1)) 1) t17 (ite (>= t18 t17) t18 t17)) t9))) ; recurrence
(assert (not (or (not (<= 1 $n)) (= (fold.max.6 $n 0) (fold.max (offset $n)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; max-partition, step. The max over consecutive chunks of each chunk's max is the max of all.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.max (Int Int) Real)
(declare-fun fold.max.3 (Int) Real)
(declare-fun offset (Int) Int)
(declare-fun length (Int) Int)
(define-fun t6 () Int (+ (offset $n) (length $n)))
(declare-fun fold.max.6 (Int Int) Real)
(define-fun t8 () Real (fold.max.6 (length $n) (offset $n)))
(define-fun t9 () Real (fold.max.6 (length (+ $next (- 1))) (offset (+ $next (- 1)))))
(define-fun t10 () Real (fold.max (+ $next (- 1)) 0))
(declare-fun f (Int) Real)
(define-fun t12 () Real (f (+ (- 1) (offset $next))))
(define-fun t13 () Real (fold.max.3 (+ (- 1) (offset $next))))
(define-fun t14 () Real (fold.max.3 (offset $next)))
(define-fun t15 () Real (f (+ (- 2) (offset $next))))
(define-fun t16 () Real (fold.max.3 (+ (- 2) (offset $next))))
(define-fun t17 () Real (f (+ (length (+ $next (- 1))) (offset (+ $next (- 1))) (- 1))))
(define-fun t18 () Real (fold.max.6 (+ (length (+ $next (- 1))) (- 1)) (offset (+ $next (- 1)))))
(define-fun t19 () Real (fold.max.6 (length (+ (- 2) $next)) (offset (+ (- 2) $next))))
(define-fun t20 () Real (fold.max (+ (- 2) $next) 0))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (<= 1 $n)) (= (fold.max $n 0) (fold.max.3 (offset $n))))) ; induction hypothesis
(assert (and (= (offset 0) 0) (= (offset (+ $n 1)) t6) (<= 0 (offset $n)) (<= 0 (length $n)))) ; by chunks-consecutive
(assert (or (not (<= 0 (length $n))) (not (and (<= 1 (offset $n)) (<= 1 (length $n)))) (= (ite (>= (fold.max.3 (offset $n)) t8) (fold.max.3 (offset $n)) t8) (fold.max.3 t6)))) ; by max-range-split
(assert (or (not (<= 0 (length $n))) (not (and (= (offset $n) 0) (<= 1 (length $n)))) (= (fold.max.3 (length $n)) t8))) ; by max-from-zero
(assert (and (<= 1 (length $n)) (<= $n (offset $n)))) ; no chunk is empty
(assert (or (<= $next 0) (= (ite (= $next 1) t9 (ite (>= t10 t9) t10 t9)) (fold.max $next 0)))) ; recurrence
(assert (or (<= (offset $next) 0) (= (ite (= (offset $next) 1) t12 (ite (>= t13 t12) t13 t12)) t14))) ; recurrence
(assert (or (<= (+ (- 1) (offset $next)) 0) (= (ite (= (+ (- 1) (offset $next)) 1) t15 (ite (>= t16 t15) t16 t15)) t13))) ; recurrence
(assert (or (<= (length (+ $next (- 1))) 0) (= (ite (= (length (+ $next (- 1))) 1) t17 (ite (>= t18 t17) t18 t17)) t9))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= t10 (ite (= (+ $next (- 1)) 1) t19 (ite (>= t20 t19) t20 t19))))) ; recurrence
(assert (not (or (not (<= 1 $next)) (= t14 (fold.max $next 0))))) ; suppose that the law fails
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

; min-distributes, base. The min of two entries joined is their two mins joined.
(push 1)
(declare-fun $n () Int)
(declare-fun g (Int) Real)
(declare-fun fold.min (Int) Real)
(declare-fun fold.min.3 (Int) Real)
(declare-fun f (Int) Real)
(define-fun t5 () Real (fold.min.3 (+ (- 1) $n)))
(define-fun t6 () Real (ite (<= (f (+ (- 1) $n)) (g (+ (- 1) $n))) (f (+ (- 1) $n)) (g (+ (- 1) $n))))
(declare-fun fold.min.5 (Int) Real)
(define-fun t8 () Real (fold.min.5 (+ (- 1) $n)))
(define-fun t9 () Real (ite (<= (f (+ (- 2) $n)) (g (+ (- 2) $n))) (f (+ (- 2) $n)) (g (+ (- 2) $n))))
(define-fun t10 () Real (fold.min.5 (+ (- 2) $n)))
(define-fun t11 () Real (fold.min.3 (+ (- 2) $n)))
(assert (= $n 0))
(assert (or (<= $n 0) (= (ite (= $n 1) (g (+ (- 1) $n)) (ite (<= (fold.min (+ (- 1) $n)) (g (+ (- 1) $n))) (fold.min (+ (- 1) $n)) (g (+ (- 1) $n)))) (fold.min $n)))) ; recurrence
(assert (or (<= $n 0) (= (fold.min.3 $n) (ite (= $n 1) (f (+ (- 1) $n)) (ite (<= t5 (f (+ (- 1) $n))) t5 (f (+ (- 1) $n))))))) ; recurrence
(assert (or (<= $n 0) (= (ite (= $n 1) t6 (ite (<= t8 t6) t8 t6)) (fold.min.5 $n)))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t8 (ite (= (+ (- 1) $n) 1) t9 (ite (<= t10 t9) t10 t9))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= (ite (= (+ (- 1) $n) 1) (f (+ (- 2) $n)) (ite (<= t11 (f (+ (- 2) $n))) t11 (f (+ (- 2) $n)))) t5))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= (ite (= (+ (- 1) $n) 1) (g (+ (- 2) $n)) (ite (<= (fold.min (+ (- 2) $n)) (g (+ (- 2) $n))) (fold.min (+ (- 2) $n)) (g (+ (- 2) $n)))) (fold.min (+ (- 1) $n))))) ; recurrence
(assert (not (or (not (<= 1 $n)) (= (fold.min.5 $n) (ite (<= (fold.min.3 $n) (fold.min $n)) (fold.min.3 $n) (fold.min $n)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-distributes, step. The min of two entries joined is their two mins joined.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.min.3 (Int) Real)
(declare-fun fold.min.4 (Int) Real)
(declare-fun g (Int) Real)
(define-fun t6 () Real (fold.min.4 (+ $next (- 1))))
(declare-fun f (Int) Real)
(define-fun t8 () Real (fold.min.3 (+ $next (- 1))))
(define-fun t9 () Real (ite (<= (f (+ $next (- 1))) (g (+ $next (- 1)))) (f (+ $next (- 1))) (g (+ $next (- 1)))))
(define-fun t10 () Real (fold.min (+ $next (- 1))))
(define-fun t11 () Real (ite (<= (f (+ (- 2) $next)) (g (+ (- 2) $next))) (f (+ (- 2) $next)) (g (+ (- 2) $next))))
(define-fun t12 () Real (fold.min (+ (- 2) $next)))
(define-fun t13 () Real (fold.min.3 (+ (- 2) $next)))
(define-fun t14 () Real (fold.min.4 (+ (- 2) $next)))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (<= 1 $n)) (= (fold.min $n) (ite (<= (fold.min.3 $n) (fold.min.4 $n)) (fold.min.3 $n) (fold.min.4 $n))))) ; induction hypothesis
(assert (or (<= $next 0) (= (fold.min.4 $next) (ite (= $next 1) (g (+ $next (- 1))) (ite (<= t6 (g (+ $next (- 1)))) t6 (g (+ $next (- 1)))))))) ; recurrence
(assert (or (<= $next 0) (= (fold.min.3 $next) (ite (= $next 1) (f (+ $next (- 1))) (ite (<= t8 (f (+ $next (- 1)))) t8 (f (+ $next (- 1)))))))) ; recurrence
(assert (or (<= $next 0) (= (fold.min $next) (ite (= $next 1) t9 (ite (<= t10 t9) t10 t9))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) t11 (ite (<= t12 t11) t12 t11)) t10))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) (f (+ (- 2) $next)) (ite (<= t13 (f (+ (- 2) $next))) t13 (f (+ (- 2) $next)))) t8))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= t6 (ite (= (+ $next (- 1)) 1) (g (+ (- 2) $next)) (ite (<= t14 (g (+ (- 2) $next))) t14 (g (+ (- 2) $next))))))) ; recurrence
(assert (not (or (not (<= 1 $next)) (= (fold.min $next) (ite (<= (fold.min.3 $next) (fold.min.4 $next)) (fold.min.3 $next) (fold.min.4 $next)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-congruence, base. Two mins of one length are equal unless some two entries differ.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.min (Int) Real)
(declare-fun f (Int) Real)
(declare-fun g (Int) Real)
(declare-fun fold.min.4 (Int) Real)
(define-fun t5 () Real (fold.min.4 (+ (- 1) $n)))
(define-fun t6 () Real (fold.min.4 (+ (- 2) $n)))
(assert (= $n 0))
(assert (or (<= $n 0) (= (fold.min $n) (ite (= $n 1) (f (+ (- 1) $n)) (ite (<= (fold.min (+ (- 1) $n)) (f (+ (- 1) $n))) (fold.min (+ (- 1) $n)) (f (+ (- 1) $n))))))) ; recurrence
(assert (or (<= $n 0) (= (ite (= $n 1) (g (+ (- 1) $n)) (ite (<= t5 (g (+ (- 1) $n))) t5 (g (+ (- 1) $n)))) (fold.min.4 $n)))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= (ite (= (+ (- 1) $n) 1) (g (+ (- 2) $n)) (ite (<= t6 (g (+ (- 2) $n))) t6 (g (+ (- 2) $n)))) t5))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= (ite (= (+ (- 1) $n) 1) (f (+ (- 2) $n)) (ite (<= (fold.min (+ (- 2) $n)) (f (+ (- 2) $n))) (fold.min (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.min (+ (- 1) $n))))) ; recurrence
(assert (not (or (not (<= 1 $n)) (= (fold.min.4 $n) (fold.min $n)) (and (not (<= $n 0)) (not (= (f 0) (g 0))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-congruence, step. Two mins of one length are equal unless some two entries differ.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.min.3 (Int) Real)
(declare-fun $w () Int)
(declare-fun f (Int) Real)
(declare-fun g (Int) Real)
(define-fun t7 () Real (fold.min (+ $next (- 1))))
(define-fun t8 () Real (fold.min.3 (+ $next (- 1))))
(define-fun t9 () Real (fold.min.3 (+ (- 2) $next)))
(define-fun t10 () Real (fold.min (+ (- 2) $next)))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (<= 1 $n)) (= (fold.min $n) (fold.min.3 $n)) (and (<= 0 $w) (not (<= $n $w)) (not (= (f $w) (g $w)))))) ; induction hypothesis
(assert (or (<= $next 0) (= (fold.min $next) (ite (= $next 1) (g (+ $next (- 1))) (ite (<= t7 (g (+ $next (- 1)))) t7 (g (+ $next (- 1)))))))) ; recurrence
(assert (or (<= $next 0) (= (fold.min.3 $next) (ite (= $next 1) (f (+ $next (- 1))) (ite (<= t8 (f (+ $next (- 1)))) t8 (f (+ $next (- 1)))))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) (f (+ (- 2) $next)) (ite (<= t9 (f (+ (- 2) $next))) t9 (f (+ (- 2) $next)))) t8))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= t7 (ite (= (+ $next (- 1)) 1) (g (+ (- 2) $next)) (ite (<= t10 (g (+ (- 2) $next))) t10 (g (+ (- 2) $next))))))) ; recurrence
(assert (not (or (not (<= 1 $next)) (= (fold.min.3 $next) (fold.min $next)) (and (<= 0 $w) (not (<= $next $w)) (not (= (f $w) (g $w)))) (and (<= 0 $n) (not (<= $next $n)) (not (= (f $n) (g $n))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-of-shortest-mins, base. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.min (Int Int) Real)
(declare-fun $m () Int)
(declare-fun fold.min.3 (Int Int) Real)
(define-fun t4 () Real (fold.min.3 $m (+ (- 1) $n)))
(define-fun t5 () Real (fold.min (+ (- 1) $n) $m))
(declare-fun fold.min.4 (Int Int) Real)
(declare-fun f (Int Int) Real)
(define-fun t8 () Real (fold.min.4 (+ (- 1) $n) 0))
(define-fun t9 () Real (fold.min.4 (+ (- 2) $n) 0))
(define-fun t10 () Real (f (+ $m (- 1)) (+ (- 1) $n)))
(define-fun t11 () Real (fold.min.3 (+ $m (- 1)) (+ (- 1) $n)))
(define-fun t12 () Real (fold.min.3 $m (+ (- 2) $n)))
(define-fun t13 () Real (fold.min (+ (- 2) $n) $m))
(assert (= $n 0))
(assert (or (<= $n 0) (= (fold.min $n $m) (ite (= $n 1) t4 (ite (<= t5 t4) t5 t4))))) ; recurrence
(assert (or (<= $n 0) (= (fold.min.4 $n 0) (ite (= $n 1) (f 0 (+ (- 1) $n)) (ite (<= t8 (f 0 (+ (- 1) $n))) t8 (f 0 (+ (- 1) $n))))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t8 (ite (= (+ (- 1) $n) 1) (f 0 (+ (- 2) $n)) (ite (<= t9 (f 0 (+ (- 2) $n))) t9 (f 0 (+ (- 2) $n))))))) ; recurrence
(assert (or (<= $m 0) (= (ite (= $m 1) t10 (ite (<= t11 t10) t11 t10)) t4))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t5 (ite (= (+ (- 1) $n) 1) t12 (ite (<= t13 t12) t13 t12))))) ; recurrence
(assert (not (or (not (and (= $m 1) (<= 1 $n))) (= (fold.min.4 $n 0) (fold.min $n $m))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-of-shortest-mins, step. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.min (Int Int) Real)
(declare-fun fold.min.4 (Int Int) Real)
(declare-fun f (Int Int) Real)
(define-fun t6 () Real (fold.min (+ $next (- 1)) 0))
(declare-fun fold.min.6 (Int Int) Real)
(define-fun t8 () Real (fold.min.6 $m (+ $next (- 1))))
(define-fun t9 () Real (fold.min.4 (+ $next (- 1)) $m))
(define-fun t10 () Real (f (+ $m (- 1)) (+ $next (- 1))))
(define-fun t11 () Real (fold.min.6 (+ $m (- 1)) (+ $next (- 1))))
(define-fun t12 () Real (fold.min.6 $m (+ (- 2) $next)))
(define-fun t13 () Real (fold.min.4 (+ (- 2) $next) $m))
(define-fun t14 () Real (fold.min (+ (- 2) $next) 0))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (= $m 1) (<= 1 $n))) (= (fold.min $n 0) (fold.min.4 $n $m)))) ; induction hypothesis
(assert (or (<= $next 0) (= (ite (= $next 1) (f 0 (+ $next (- 1))) (ite (<= t6 (f 0 (+ $next (- 1)))) t6 (f 0 (+ $next (- 1))))) (fold.min $next 0)))) ; recurrence
(assert (or (<= $next 0) (= (ite (= $next 1) t8 (ite (<= t9 t8) t9 t8)) (fold.min.4 $next $m)))) ; recurrence
(assert (or (<= $m 0) (= t8 (ite (= $m 1) t10 (ite (<= t11 t10) t11 t10))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) t12 (ite (<= t13 t12) t13 t12)) t9))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) (f 0 (+ (- 2) $next)) (ite (<= t14 (f 0 (+ (- 2) $next))) t14 (f 0 (+ (- 2) $next)))) t6))) ; recurrence
(assert (not (or (not (and (= $m 1) (<= 1 $next))) (= (fold.min.4 $next $m) (fold.min $next 0))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-of-longer-mins, base. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.min (Int Int) Real)
(declare-fun $m () Int)
(declare-fun f (Int Int) Real)
(define-fun t4 () Real (fold.min (+ (- 1) $n) $m))
(declare-fun fold.min.4 (Int Int) Real)
(declare-fun fold.min.5 (Int Int) Real)
(define-fun t7 () Real (fold.min.5 $m (+ (- 1) $n)))
(define-fun t8 () Real (fold.min.4 (+ (- 1) $n) $m))
(declare-fun $a () Int)
(define-fun t10 () Real (fold.min.5 $a (+ (- 1) $n)))
(define-fun t11 () Real (fold.min.4 (+ (- 1) $n) $a))
(define-fun t12 () Real (f (+ $a (- 1)) (+ (- 1) $n)))
(define-fun t13 () Real (fold.min.5 (+ $a (- 1)) (+ (- 1) $n)))
(define-fun t14 () Real (fold.min.5 $a (+ (- 2) $n)))
(define-fun t15 () Real (fold.min.4 (+ (- 2) $n) $a))
(define-fun t16 () Real (f (+ $m (- 1)) (+ (- 1) $n)))
(define-fun t17 () Real (fold.min.5 (+ $m (- 1)) (+ (- 1) $n)))
(define-fun t18 () Real (fold.min.5 $m (+ (- 2) $n)))
(define-fun t19 () Real (fold.min.4 (+ (- 2) $n) $m))
(define-fun t20 () Real (fold.min (+ (- 2) $n) $m))
(assert (= $n 0))
(assert (or (<= $n 0) (= (fold.min $n $m) (ite (= $n 1) (f $m (+ (- 1) $n)) (ite (<= t4 (f $m (+ (- 1) $n))) t4 (f $m (+ (- 1) $n))))))) ; recurrence
(assert (or (<= $n 0) (= (fold.min.4 $n $m) (ite (= $n 1) t7 (ite (<= t8 t7) t8 t7))))) ; recurrence
(assert (or (<= $n 0) (= (fold.min.4 $n $a) (ite (= $n 1) t10 (ite (<= t11 t10) t11 t10))))) ; recurrence
(assert (or (<= $a 0) (= t10 (ite (= $a 1) t12 (ite (<= t13 t12) t13 t12))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t11 (ite (= (+ (- 1) $n) 1) t14 (ite (<= t15 t14) t15 t14))))) ; recurrence
(assert (or (<= $m 0) (= (ite (= $m 1) t16 (ite (<= t17 t16) t17 t16)) t7))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t8 (ite (= (+ (- 1) $n) 1) t18 (ite (<= t19 t18) t19 t18))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= (ite (= (+ (- 1) $n) 1) (f $m (+ (- 2) $n)) (ite (<= t20 (f $m (+ (- 2) $n))) t20 (f $m (+ (- 2) $n)))) t4))) ; recurrence
(assert (not (or (not (and (<= 1 $m) (<= 1 $n) (= $a (+ $m 1)))) (= (fold.min.4 $n $a) (ite (<= (fold.min.4 $n $m) (fold.min $n $m)) (fold.min.4 $n $m) (fold.min $n $m)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-of-longer-mins, step. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun $a () Int)
(declare-fun fold.min (Int Int) Real)
(declare-fun fold.min.5 (Int Int) Real)
(declare-fun fold.min.6 (Int Int) Real)
(define-fun t7 () Real (fold.min.6 $a (+ $next (- 1))))
(define-fun t8 () Real (fold.min (+ $next (- 1)) $a))
(declare-fun f (Int Int) Real)
(define-fun t10 () Real (fold.min.5 (+ $next (- 1)) $m))
(define-fun t11 () Real (fold.min.6 $m (+ $next (- 1))))
(define-fun t12 () Real (fold.min (+ $next (- 1)) $m))
(define-fun t13 () Real (f (+ $m (- 1)) (+ $next (- 1))))
(define-fun t14 () Real (fold.min.6 (+ $m (- 1)) (+ $next (- 1))))
(define-fun t15 () Real (fold.min.6 $m (+ (- 2) $next)))
(define-fun t16 () Real (fold.min (+ (- 2) $next) $m))
(define-fun t17 () Real (fold.min.5 (+ (- 2) $next) $m))
(define-fun t18 () Real (f (+ $a (- 1)) (+ $next (- 1))))
(define-fun t19 () Real (fold.min.6 (+ $a (- 1)) (+ $next (- 1))))
(define-fun t20 () Real (fold.min.6 $a (+ (- 2) $next)))
(define-fun t21 () Real (fold.min (+ (- 2) $next) $a))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (<= 1 $m) (<= 1 $n) (= $a (+ $m 1)))) (= (fold.min $n $a) (ite (<= (fold.min $n $m) (fold.min.5 $n $m)) (fold.min $n $m) (fold.min.5 $n $m))))) ; induction hypothesis
(assert (or (<= $next 0) (= (ite (= $next 1) t7 (ite (<= t8 t7) t8 t7)) (fold.min $next $a)))) ; recurrence
(assert (or (<= $next 0) (= (ite (= $next 1) (f $m (+ $next (- 1))) (ite (<= t10 (f $m (+ $next (- 1)))) t10 (f $m (+ $next (- 1))))) (fold.min.5 $next $m)))) ; recurrence
(assert (or (<= $next 0) (= (ite (= $next 1) t11 (ite (<= t12 t11) t12 t11)) (fold.min $next $m)))) ; recurrence
(assert (or (<= $m 0) (= t11 (ite (= $m 1) t13 (ite (<= t14 t13) t14 t13))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) t15 (ite (<= t16 t15) t16 t15)) t12))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= t10 (ite (= (+ $next (- 1)) 1) (f $m (+ (- 2) $next)) (ite (<= t17 (f $m (+ (- 2) $next))) t17 (f $m (+ (- 2) $next))))))) ; recurrence
(assert (or (<= $a 0) (= t7 (ite (= $a 1) t18 (ite (<= t19 t18) t19 t18))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= t8 (ite (= (+ $next (- 1)) 1) t20 (ite (<= t21 t20) t21 t20))))) ; recurrence
(assert (not (or (not (and (<= 1 $m) (<= 1 $next) (= $a (+ $m 1)))) (= (ite (<= (fold.min $next $m) (fold.min.5 $next $m)) (fold.min $next $m) (fold.min.5 $next $m)) (fold.min $next $a))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-fubini, base. Two nested mins may be swapped.
(push 1)
(declare-fun $n () Int)
(declare-fun $k () Int)
(declare-fun $next () Int)
(declare-fun fold.min (Int Int) Real)
(declare-fun fold.min.4 (Int Int) Real)
(define-fun t5 () Real (fold.min.4 $k (+ (- 1) $n)))
(declare-fun fold.min.5 (Int Int) Real)
(define-fun t7 () Real (fold.min.5 (+ (- 1) $n) $k))
(declare-fun fold.min.6 (Int Int) Real)
(define-fun t9 () Real (fold.min.6 $n (+ $k (- 1))))
(define-fun t10 () Real (fold.min (+ $k (- 1)) $n))
(declare-fun f (Int Int) Real)
(define-fun t12 () Real (f (+ (- 1) $n) (+ $k (- 1))))
(define-fun t13 () Real (fold.min.6 (+ (- 1) $n) (+ $k (- 1))))
(define-fun t14 () Real (fold.min.6 $n (+ $k (- 2))))
(define-fun t15 () Real (fold.min (+ $k (- 2)) $n))
(define-fun t16 () Real (fold.min.4 (+ $k (- 1)) (+ (- 1) $n)))
(define-fun t17 () Real (fold.min.4 $k (+ (- 2) $n)))
(define-fun t18 () Real (fold.min.5 (+ (- 2) $n) $k))
(assert (= $n 0))
(assert (or (not (<= 0 $k)) (not (and (= $next 1) (<= 1 $k))) (= (fold.min $k $next) (fold.min.4 $k 0)))) ; by min-of-shortest-mins
(assert (or (not (<= 0 $k)) (not (and (<= 1 $n) (<= 1 $k) (= (+ $n 1) $next))) (= (ite (<= (fold.min $k $n) (fold.min.4 $k $n)) (fold.min $k $n) (fold.min.4 $k $n)) (fold.min $k $next)))) ; by min-of-longer-mins
(assert (or (<= $n 0) (= (ite (= $n 1) t5 (ite (<= t7 t5) t7 t5)) (fold.min.5 $n $k)))) ; recurrence
(assert (or (<= $k 0) (= (ite (= $k 1) t9 (ite (<= t10 t9) t10 t9)) (fold.min $k $n)))) ; recurrence
(assert (or (<= $n 0) (= (ite (= $n 1) t12 (ite (<= t13 t12) t13 t12)) t9))) ; recurrence
(assert (or (<= (+ $k (- 1)) 0) (= (ite (= (+ $k (- 1)) 1) t14 (ite (<= t15 t14) t15 t14)) t10))) ; recurrence
(assert (or (<= $k 0) (= t5 (ite (= $k 1) t12 (ite (<= t16 t12) t16 t12))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t7 (ite (= (+ (- 1) $n) 1) t17 (ite (<= t18 t17) t18 t17))))) ; recurrence
(assert (not (or (not (and (<= 1 $k) (<= 1 $n))) (= (fold.min $k $n) (fold.min.5 $n $k))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-fubini, step. Two nested mins may be swapped.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $k () Int)
(declare-fun fold.min (Int Int) Real)
(declare-fun fold.min.4 (Int Int) Real)
(declare-fun fold.min.5 (Int Int) Real)
(define-fun t6 () Real (fold.min.5 $k (+ $next (- 1))))
(define-fun t7 () Real (fold.min.4 (+ $next (- 1)) $k))
(declare-fun fold.min.6 (Int Int) Real)
(define-fun t9 () Real (fold.min.6 $next (+ $k (- 1))))
(define-fun t10 () Real (fold.min (+ $k (- 1)) $next))
(declare-fun f (Int Int) Real)
(define-fun t12 () Real (f (+ $next (- 1)) (+ $k (- 1))))
(define-fun t13 () Real (fold.min.6 (+ $next (- 1)) (+ $k (- 1))))
(define-fun t14 () Real (fold.min.6 $next (+ $k (- 2))))
(define-fun t15 () Real (fold.min (+ $k (- 2)) $next))
(define-fun t16 () Real (fold.min.5 (+ $k (- 1)) (+ $next (- 1))))
(define-fun t17 () Real (fold.min.5 $k (+ (- 2) $next)))
(define-fun t18 () Real (fold.min.4 (+ (- 2) $next) $k))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (<= 1 $k) (<= 1 $n))) (= (fold.min $k $n) (fold.min.4 $n $k)))) ; induction hypothesis
(assert (or (not (<= 0 $k)) (not (and (= $next 1) (<= 1 $k))) (= (fold.min $k $next) (fold.min.5 $k 0)))) ; by min-of-shortest-mins
(assert (or (not (<= 0 $k)) (not (and (<= 1 $n) (<= 1 $k) (= (+ $n 1) $next))) (= (ite (<= (fold.min $k $n) (fold.min.5 $k $n)) (fold.min $k $n) (fold.min.5 $k $n)) (fold.min $k $next)))) ; by min-of-longer-mins
(assert (or (<= $next 0) (= (fold.min.4 $next $k) (ite (= $next 1) t6 (ite (<= t7 t6) t7 t6))))) ; recurrence
(assert (or (<= $k 0) (= (fold.min $k $next) (ite (= $k 1) t9 (ite (<= t10 t9) t10 t9))))) ; recurrence
(assert (or (<= $next 0) (= (ite (= $next 1) t12 (ite (<= t13 t12) t13 t12)) t9))) ; recurrence
(assert (or (<= (+ $k (- 1)) 0) (= (ite (= (+ $k (- 1)) 1) t14 (ite (<= t15 t14) t15 t14)) t10))) ; recurrence
(assert (or (<= $k 0) (= t6 (ite (= $k 1) t12 (ite (<= t16 t12) t16 t12))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) t17 (ite (<= t18 t17) t18 t17)) t7))) ; recurrence
(assert (not (or (not (and (<= 1 $k) (<= 1 $next))) (= (fold.min $k $next) (fold.min.4 $next $k))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-range-split, base. A min may be cut in two at any index.
(push 1)
(declare-fun $n () Int)
(declare-fun $m () Int)
(declare-fun f (Int) Real)
(declare-fun fold.min (Int) Real)
(define-fun t4 () Real (fold.min (+ $m (- 1) $n)))
(declare-fun fold.min.4 (Int Int) Real)
(define-fun t6 () Real (fold.min.4 (+ (- 1) $n) $m))
(define-fun t7 () Real (fold.min.4 (+ (- 2) $n) $m))
(define-fun t8 () Real (fold.min (+ $m (- 2) $n)))
(assert (= $n 0))
(assert (or (<= (+ $m $n) 0) (= (ite (= (+ $m $n) 1) (f (+ $m (- 1) $n)) (ite (<= t4 (f (+ $m (- 1) $n))) t4 (f (+ $m (- 1) $n)))) (fold.min (+ $m $n))))) ; recurrence
(assert (or (<= $n 0) (= (fold.min.4 $n $m) (ite (= $n 1) (f (+ $m (- 1) $n)) (ite (<= t6 (f (+ $m (- 1) $n))) t6 (f (+ $m (- 1) $n))))))) ; recurrence
(assert (or (<= $m 0) (= (ite (= $m 1) (f (+ $m (- 1))) (ite (<= (fold.min (+ $m (- 1))) (f (+ $m (- 1)))) (fold.min (+ $m (- 1))) (f (+ $m (- 1))))) (fold.min $m)))) ; recurrence
(assert (or (<= (+ $m (- 1)) 0) (= (fold.min (+ $m (- 1))) (ite (= (+ $m (- 1)) 1) (f (+ $m (- 2))) (ite (<= (fold.min (+ $m (- 2))) (f (+ $m (- 2)))) (fold.min (+ $m (- 2))) (f (+ $m (- 2)))))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t6 (ite (= (+ (- 1) $n) 1) (f (+ $m (- 2) $n)) (ite (<= t7 (f (+ $m (- 2) $n))) t7 (f (+ $m (- 2) $n))))))) ; recurrence
(assert (or (<= (+ $m (- 1) $n) 0) (= (ite (= (+ $m (- 1) $n) 1) (f (+ $m (- 2) $n)) (ite (<= t8 (f (+ $m (- 2) $n))) t8 (f (+ $m (- 2) $n)))) t4))) ; recurrence
(assert (not (or (not (and (<= 1 $m) (<= 1 $n))) (= (ite (<= (fold.min $m) (fold.min.4 $n $m)) (fold.min $m) (fold.min.4 $n $m)) (fold.min (+ $m $n)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-range-split, step. A min may be cut in two at any index.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.min.4 (Int Int) Real)
(declare-fun f (Int) Real)
(define-fun t6 () Real (fold.min.4 (+ $next (- 1)) $m))
(define-fun t7 () Real (fold.min (+ $m $next (- 1))))
(define-fun t8 () Real (fold.min (+ $m (- 2) $next)))
(define-fun t9 () Real (fold.min.4 (+ (- 2) $next) $m))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (<= 1 $m) (<= 1 $n))) (= (ite (<= (fold.min $m) (fold.min.4 $n $m)) (fold.min $m) (fold.min.4 $n $m)) (fold.min (+ $m $n))))) ; induction hypothesis
(assert (or (<= $next 0) (= (fold.min.4 $next $m) (ite (= $next 1) (f (+ $m $next (- 1))) (ite (<= t6 (f (+ $m $next (- 1)))) t6 (f (+ $m $next (- 1)))))))) ; recurrence
(assert (or (<= $m 0) (= (ite (= $m 1) (f (+ $m (- 1))) (ite (<= (fold.min (+ $m (- 1))) (f (+ $m (- 1)))) (fold.min (+ $m (- 1))) (f (+ $m (- 1))))) (fold.min $m)))) ; recurrence
(assert (or (<= (+ $m $next) 0) (= (fold.min (+ $m $next)) (ite (= (+ $m $next) 1) (f (+ $m $next (- 1))) (ite (<= t7 (f (+ $m $next (- 1)))) t7 (f (+ $m $next (- 1)))))))) ; recurrence
(assert (or (<= (+ $m $next (- 1)) 0) (= t7 (ite (= (+ $m $next (- 1)) 1) (f (+ $m (- 2) $next)) (ite (<= t8 (f (+ $m (- 2) $next))) t8 (f (+ $m (- 2) $next))))))) ; recurrence
(assert (or (<= (+ $m (- 1)) 0) (= (fold.min (+ $m (- 1))) (ite (= (+ $m (- 1)) 1) (f (+ $m (- 2))) (ite (<= (fold.min (+ $m (- 2))) (f (+ $m (- 2)))) (fold.min (+ $m (- 2))) (f (+ $m (- 2)))))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) (f (+ $m (- 2) $next)) (ite (<= t9 (f (+ $m (- 2) $next))) t9 (f (+ $m (- 2) $next)))) t6))) ; recurrence
(assert (not (or (not (and (<= 1 $m) (<= 1 $next))) (= (fold.min (+ $m $next)) (ite (<= (fold.min $m) (fold.min.4 $next $m)) (fold.min $m) (fold.min.4 $next $m)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-from-zero, base. A step towards the first row or chunk.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.min (Int) Real)
(declare-fun f (Int) Real)
(declare-fun fold.min.3 (Int Int) Real)
(declare-fun $m () Int)
(define-fun t5 () Real (fold.min.3 (+ (- 1) $n) $m))
(define-fun t6 () Real (fold.min.3 (+ (- 2) $n) $m))
(assert (= $n 0))
(assert (or (<= $n 0) (= (fold.min $n) (ite (= $n 1) (f (+ (- 1) $n)) (ite (<= (fold.min (+ (- 1) $n)) (f (+ (- 1) $n))) (fold.min (+ (- 1) $n)) (f (+ (- 1) $n))))))) ; recurrence
(assert (or (<= $n 0) (= (fold.min.3 $n $m) (ite (= $n 1) (f (+ $m (- 1) $n)) (ite (<= t5 (f (+ $m (- 1) $n))) t5 (f (+ $m (- 1) $n))))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t5 (ite (= (+ (- 1) $n) 1) (f (+ $m (- 2) $n)) (ite (<= t6 (f (+ $m (- 2) $n))) t6 (f (+ $m (- 2) $n))))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= (ite (= (+ (- 1) $n) 1) (f (+ (- 2) $n)) (ite (<= (fold.min (+ (- 2) $n)) (f (+ (- 2) $n))) (fold.min (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.min (+ (- 1) $n))))) ; recurrence
(assert (not (or (not (and (= $m 0) (<= 1 $n))) (= (fold.min.3 $n $m) (fold.min $n))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-from-zero, step. A step towards the first row or chunk.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.min (Int Int) Real)
(declare-fun fold.min.4 (Int) Real)
(declare-fun f (Int) Real)
(define-fun t6 () Real (fold.min (+ $next (- 1)) $m))
(define-fun t7 () Real (fold.min.4 (+ $next (- 1))))
(define-fun t8 () Real (fold.min.4 (+ (- 2) $next)))
(define-fun t9 () Real (fold.min (+ (- 2) $next) $m))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (= $m 0) (<= 1 $n))) (= (fold.min $n $m) (fold.min.4 $n)))) ; induction hypothesis
(assert (or (<= $next 0) (= (fold.min $next $m) (ite (= $next 1) (f (+ $m $next (- 1))) (ite (<= t6 (f (+ $m $next (- 1)))) t6 (f (+ $m $next (- 1)))))))) ; recurrence
(assert (or (<= $next 0) (= (fold.min.4 $next) (ite (= $next 1) (f (+ $next (- 1))) (ite (<= t7 (f (+ $next (- 1)))) t7 (f (+ $next (- 1)))))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) (f (+ (- 2) $next)) (ite (<= t8 (f (+ (- 2) $next))) t8 (f (+ (- 2) $next)))) t7))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) (f (+ $m (- 2) $next)) (ite (<= t9 (f (+ $m (- 2) $next))) t9 (f (+ $m (- 2) $next)))) t6))) ; recurrence
(assert (not (or (not (and (= $m 0) (<= 1 $next))) (= (fold.min.4 $next) (fold.min $next $m))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-flatten, base. A min over the entries of n rows of m is the min of each row's min.
(push 1)
(declare-fun $n () Int)
(declare-fun $m () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.min.3 (Int Int) Real)
(define-fun t4 () Real (fold.min.3 $m (* $m $n)))
(declare-fun fold.min.4 (Int Int Int) Real)
(define-fun t6 () Int (+ (* $m $n) (* (- 1) $m)))
(define-fun t7 () Real (fold.min.4 (+ (- 1) $n) $m 0))
(declare-fun f (Int) Real)
(define-fun t9 () Real (fold.min (+ (* $m $n) (- 1))))
(define-fun t10 () Real (fold.min (+ (* $m $n) (- 2))))
(define-fun t11 () Real (fold.min.3 (+ $m (- 1)) t6))
(define-fun t12 () Real (fold.min.3 $m (+ (* (- 2) $m) (* $m $n))))
(define-fun t13 () Real (fold.min.4 (+ (- 2) $n) $m 0))
(assert (= $n 0))
(assert (or (not (<= 0 $m)) (not (and (<= 1 (* $m $n)) (<= 1 $m))) (= (fold.min (+ $m (* $m $n))) (ite (<= (fold.min (* $m $n)) t4) (fold.min (* $m $n)) t4)))) ; by min-range-split
(assert (or (not (<= 0 $m)) (not (and (= (* $m $n) 0) (<= 1 $m))) (= t4 (fold.min $m)))) ; by min-from-zero
(assert (or (<= $n 0) (= (fold.min.4 $n $m 0) (ite (= $n 1) (fold.min.3 $m t6) (ite (<= t7 (fold.min.3 $m t6)) t7 (fold.min.3 $m t6)))))) ; recurrence
(assert (or (<= (* $m $n) 0) (= (fold.min (* $m $n)) (ite (= (* $m $n) 1) (f (+ (* $m $n) (- 1))) (ite (<= t9 (f (+ (* $m $n) (- 1)))) t9 (f (+ (* $m $n) (- 1)))))))) ; recurrence
(assert (or (<= (+ (* $m $n) (- 1)) 0) (= (ite (= (+ (* $m $n) (- 1)) 1) (f (+ (* $m $n) (- 2))) (ite (<= t10 (f (+ (* $m $n) (- 2)))) t10 (f (+ (* $m $n) (- 2))))) t9))) ; recurrence
(assert (or (<= $m 0) (= (ite (= $m 1) (f (+ (* $m $n) (- 1))) (ite (<= t11 (f (+ (* $m $n) (- 1)))) t11 (f (+ (* $m $n) (- 1))))) (fold.min.3 $m t6)))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t7 (ite (= (+ (- 1) $n) 1) t12 (ite (<= t13 t12) t13 t12))))) ; recurrence
(assert (not (or (not (and (<= 1 $m) (<= 1 $n))) (= (fold.min (* $m $n)) (fold.min.4 $n $m 0))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-flatten, step. A min over the entries of n rows of m is the min of each row's min.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.min (Int) Real)
(declare-fun fold.min.4 (Int Int Int) Real)
(declare-fun fold.min.5 (Int Int) Real)
(define-fun t6 () Real (fold.min.5 $m (* $m $n)))
(define-fun t7 () Int (+ (* $m $next) (* (- 1) $m)))
(define-fun t8 () Real (fold.min.4 (+ $next (- 1)) $m 0))
(declare-fun f (Int) Real)
(define-fun t10 () Real (f (+ (* $m $next) (- 1))))
(define-fun t11 () Real (fold.min (+ (* $m $next) (- 1))))
(define-fun t12 () Real (f (+ (* $m $next) (- 2))))
(define-fun t13 () Real (fold.min (+ (* $m $next) (- 2))))
(define-fun t14 () Real (fold.min.5 (+ $m (- 1)) t7))
(define-fun t15 () Real (fold.min.5 $m (+ (* $m $next) (* (- 2) $m))))
(define-fun t16 () Real (fold.min.4 (+ (- 2) $next) $m 0))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (and (<= 1 $m) (<= 1 $n))) (= (fold.min (* $m $n)) (fold.min.4 $n $m 0)))) ; induction hypothesis
(assert (or (not (<= 0 $m)) (not (and (<= 1 (* $m $n)) (<= 1 $m))) (= (fold.min (+ $m (* $m $n))) (ite (<= (fold.min (* $m $n)) t6) (fold.min (* $m $n)) t6)))) ; by min-range-split
(assert (or (not (<= 0 $m)) (not (and (= (* $m $n) 0) (<= 1 $m))) (= t6 (fold.min $m)))) ; by min-from-zero
(assert (or (<= $next 0) (= (fold.min.4 $next $m 0) (ite (= $next 1) (fold.min.5 $m t7) (ite (<= t8 (fold.min.5 $m t7)) t8 (fold.min.5 $m t7)))))) ; recurrence
(assert (or (<= (* $m $next) 0) (= (fold.min (* $m $next)) (ite (= (* $m $next) 1) t10 (ite (<= t11 t10) t11 t10))))) ; recurrence
(assert (or (<= (+ (* $m $next) (- 1)) 0) (= t11 (ite (= (+ (* $m $next) (- 1)) 1) t12 (ite (<= t13 t12) t13 t12))))) ; recurrence
(assert (or (<= $m 0) (= (fold.min.5 $m t7) (ite (= $m 1) t10 (ite (<= t14 t10) t14 t10))))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) t15 (ite (<= t16 t15) t16 t15)) t8))) ; recurrence
(assert (not (or (not (and (<= 1 $m) (<= 1 $next))) (= (fold.min (* $m $next)) (fold.min.4 $next $m 0))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-partition, base. The min over consecutive chunks of each chunk's min is the min of all.
(push 1)
(declare-fun $n () Int)
(declare-fun offset (Int) Int)
(declare-fun length (Int) Int)
(define-fun t3 () Int (+ (offset $n) (length $n)))
(declare-fun fold.min (Int) Real)
(declare-fun fold.min.4 (Int Int) Real)
(define-fun t6 () Real (fold.min.4 (length $n) (offset $n)))
(define-fun t7 () Real (fold.min.4 (length (+ (- 1) $n)) (offset (+ (- 1) $n))))
(declare-fun fold.min.5 (Int Int) Real)
(define-fun t9 () Real (fold.min.5 (+ (- 1) $n) 0))
(declare-fun f (Int) Real)
(define-fun t11 () Real (f (+ (offset $n) (- 1))))
(define-fun t12 () Real (fold.min (+ (offset $n) (- 1))))
(define-fun t13 () Real (f (+ (offset $n) (- 2))))
(define-fun t14 () Real (fold.min (+ (offset $n) (- 2))))
(define-fun t15 () Real (f (+ (offset (+ (- 1) $n)) (- 1) (length (+ (- 1) $n)))))
(define-fun t16 () Real (fold.min.4 (+ (- 1) (length (+ (- 1) $n))) (offset (+ (- 1) $n))))
(define-fun t17 () Real (fold.min.4 (length (+ (- 2) $n)) (offset (+ (- 2) $n))))
(define-fun t18 () Real (fold.min.5 (+ (- 2) $n) 0))
(assert (= $n 0))
(assert (and (= (offset 0) 0) (= (offset (+ $n 1)) t3) (<= 0 (offset $n)) (<= 0 (length $n)))) ; by chunks-consecutive
(assert (or (not (<= 0 (length $n))) (not (and (<= 1 (offset $n)) (<= 1 (length $n)))) (= (ite (<= (fold.min (offset $n)) t6) (fold.min (offset $n)) t6) (fold.min t3)))) ; by min-range-split
(assert (or (not (<= 0 (length $n))) (not (and (= (offset $n) 0) (<= 1 (length $n)))) (= t6 (fold.min (length $n))))) ; by min-from-zero
(assert (and (<= 1 (length $n)) (<= $n (offset $n)))) ; no chunk is empty
(assert (or (<= $n 0) (= (ite (= $n 1) t7 (ite (<= t9 t7) t9 t7)) (fold.min.5 $n 0)))) ; recurrence
(assert (or (<= (offset $n) 0) (= (fold.min (offset $n)) (ite (= (offset $n) 1) t11 (ite (<= t12 t11) t12 t11))))) ; recurrence
(assert (or (<= (+ (offset $n) (- 1)) 0) (= (ite (= (+ (offset $n) (- 1)) 1) t13 (ite (<= t14 t13) t14 t13)) t12))) ; recurrence
(assert (or (<= (length (+ (- 1) $n)) 0) (= t7 (ite (= (length (+ (- 1) $n)) 1) t15 (ite (<= t16 t15) t16 t15))))) ; recurrence
(assert (or (<= (+ (- 1) $n) 0) (= t9 (ite (= (+ (- 1) $n) 1) t17 (ite (<= t18 t17) t18 t17))))) ; recurrence
(assert (not (or (not (<= 1 $n)) (= (fold.min (offset $n)) (fold.min.5 $n 0))))) ; suppose that the law fails
(check-sat)
(pop 1)

; min-partition, step. The min over consecutive chunks of each chunk's min is the min of all.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.min (Int) Real)
(declare-fun offset (Int) Int)
(declare-fun fold.min.4 (Int Int) Real)
(declare-fun length (Int) Int)
(define-fun t6 () Int (+ (offset $n) (length $n)))
(declare-fun fold.min.6 (Int Int) Real)
(define-fun t8 () Real (fold.min.6 (length $n) (offset $n)))
(define-fun t9 () Real (fold.min.6 (length (+ $next (- 1))) (offset (+ $next (- 1)))))
(define-fun t10 () Real (fold.min.4 (+ $next (- 1)) 0))
(declare-fun f (Int) Real)
(define-fun t12 () Real (f (+ (- 1) (offset $next))))
(define-fun t13 () Real (fold.min (+ (- 1) (offset $next))))
(define-fun t14 () Real (fold.min (offset $next)))
(define-fun t15 () Real (f (+ (- 2) (offset $next))))
(define-fun t16 () Real (fold.min (+ (- 2) (offset $next))))
(define-fun t17 () Real (f (+ (length (+ $next (- 1))) (offset (+ $next (- 1))) (- 1))))
(define-fun t18 () Real (fold.min.6 (+ (length (+ $next (- 1))) (- 1)) (offset (+ $next (- 1)))))
(define-fun t19 () Real (fold.min.6 (length (+ (- 2) $next)) (offset (+ (- 2) $next))))
(define-fun t20 () Real (fold.min.4 (+ (- 2) $next) 0))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (<= 1 $n)) (= (fold.min (offset $n)) (fold.min.4 $n 0)))) ; induction hypothesis
(assert (and (= (offset 0) 0) (= (offset (+ $n 1)) t6) (<= 0 (offset $n)) (<= 0 (length $n)))) ; by chunks-consecutive
(assert (or (not (<= 0 (length $n))) (not (and (<= 1 (offset $n)) (<= 1 (length $n)))) (= (ite (<= (fold.min (offset $n)) t8) (fold.min (offset $n)) t8) (fold.min t6)))) ; by min-range-split
(assert (or (not (<= 0 (length $n))) (not (and (= (offset $n) 0) (<= 1 (length $n)))) (= t8 (fold.min (length $n))))) ; by min-from-zero
(assert (and (<= 1 (length $n)) (<= $n (offset $n)))) ; no chunk is empty
(assert (or (<= $next 0) (= (fold.min.4 $next 0) (ite (= $next 1) t9 (ite (<= t10 t9) t10 t9))))) ; recurrence
(assert (or (<= (offset $next) 0) (= (ite (= (offset $next) 1) t12 (ite (<= t13 t12) t13 t12)) t14))) ; recurrence
(assert (or (<= (+ (- 1) (offset $next)) 0) (= t13 (ite (= (+ (- 1) (offset $next)) 1) t15 (ite (<= t16 t15) t16 t15))))) ; recurrence
(assert (or (<= (length (+ $next (- 1))) 0) (= (ite (= (length (+ $next (- 1))) 1) t17 (ite (<= t18 t17) t18 t17)) t9))) ; recurrence
(assert (or (<= (+ $next (- 1)) 0) (= (ite (= (+ $next (- 1)) 1) t19 (ite (<= t20 t19) t20 t19)) t10))) ; recurrence
(assert (not (or (not (<= 1 $next)) (= t14 (fold.min.4 $next 0))))) ; suppose that the law fails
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

; any-distributes, base. The any of two entries joined is their two anys joined.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.any (Int) Bool)
(declare-fun f (Int) Bool)
(declare-fun g (Int) Bool)
(declare-fun fold.any.4 (Int) Bool)
(define-fun t5 () Bool (fold.any.4 (+ (- 1) $n)))
(declare-fun fold.any.5 (Int) Bool)
(define-fun t7 () Bool (fold.any.5 (+ (- 1) $n)))
(assert (= $n 0))
(assert (= (ite (<= $n 0) false (or (fold.any (+ (- 1) $n)) (f (+ (- 1) $n)) (g (+ (- 1) $n)))) (fold.any $n))) ; recurrence
(assert (= (fold.any.4 $n) (ite (<= $n 0) false (or t5 (g (+ (- 1) $n)))))) ; recurrence
(assert (= (fold.any.5 $n) (ite (<= $n 0) false (or t7 (f (+ (- 1) $n)))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) false (or (fold.any.5 (+ (- 2) $n)) (f (+ (- 2) $n)))) t7)) ; recurrence
(assert (= t5 (ite (<= (+ (- 1) $n) 0) false (or (fold.any.4 (+ (- 2) $n)) (g (+ (- 2) $n)))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) false (or (fold.any (+ (- 2) $n)) (f (+ (- 2) $n)) (g (+ (- 2) $n)))) (fold.any (+ (- 1) $n)))) ; recurrence
(assert (not (= (or (fold.any.5 $n) (fold.any.4 $n)) (fold.any $n)))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-distributes, step. The any of two entries joined is their two anys joined.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.any (Int) Bool)
(declare-fun fold.any.3 (Int) Bool)
(declare-fun fold.any.4 (Int) Bool)
(define-fun t5 () Bool (fold.any.4 (+ $next (- 1))))
(declare-fun f (Int) Bool)
(declare-fun g (Int) Bool)
(define-fun t8 () Bool (fold.any.3 (+ $next (- 1))))
(define-fun t9 () Bool (fold.any (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (= (or (fold.any $n) (fold.any.3 $n)) (fold.any.4 $n))) ; induction hypothesis
(assert (= (ite (<= $next 0) false (or t5 (f (+ $next (- 1))) (g (+ $next (- 1))))) (fold.any.4 $next))) ; recurrence
(assert (= (fold.any.3 $next) (ite (<= $next 0) false (or t8 (g (+ $next (- 1))))))) ; recurrence
(assert (= (fold.any $next) (ite (<= $next 0) false (or t9 (f (+ $next (- 1))))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) false (or (fold.any (+ (- 2) $next)) (f (+ (- 2) $next)))) t9)) ; recurrence
(assert (= t8 (ite (<= (+ $next (- 1)) 0) false (or (fold.any.3 (+ (- 2) $next)) (g (+ (- 2) $next)))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) false (or (fold.any.4 (+ (- 2) $next)) (f (+ (- 2) $next)) (g (+ (- 2) $next)))) t5)) ; recurrence
(assert (not (= (or (fold.any $next) (fold.any.3 $next)) (fold.any.4 $next)))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-congruence, base. Two anys of one length are equal unless some two entries differ.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.any (Int) Bool)
(declare-fun f (Int) Bool)
(declare-fun fold.any.3 (Int) Bool)
(define-fun t4 () Bool (fold.any.3 (+ (- 1) $n)))
(declare-fun g (Int) Bool)
(assert (= $n 0))
(assert (= (fold.any $n) (ite (<= $n 0) false (or (fold.any (+ (- 1) $n)) (f (+ (- 1) $n)))))) ; recurrence
(assert (= (fold.any.3 $n) (ite (<= $n 0) false (or t4 (g (+ (- 1) $n)))))) ; recurrence
(assert (= t4 (ite (<= (+ (- 1) $n) 0) false (or (fold.any.3 (+ (- 2) $n)) (g (+ (- 2) $n)))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) false (or (fold.any (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.any (+ (- 1) $n)))) ; recurrence
(assert (not (or (= (fold.any.3 $n) (fold.any $n)) (and (not (<= $n 0)) (not (= (f 0) (g 0))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-congruence, step. Two anys of one length are equal unless some two entries differ.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.any (Int) Bool)
(declare-fun fold.any.3 (Int) Bool)
(declare-fun $w () Int)
(declare-fun g (Int) Bool)
(declare-fun f (Int) Bool)
(define-fun t7 () Bool (fold.any.3 (+ $next (- 1))))
(define-fun t8 () Bool (fold.any (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (= (fold.any $n) (fold.any.3 $n)) (and (<= 0 $w) (not (<= $n $w)) (not (= (g $w) (f $w)))))) ; induction hypothesis
(assert (= (fold.any.3 $next) (ite (<= $next 0) false (or t7 (f (+ $next (- 1))))))) ; recurrence
(assert (= (fold.any $next) (ite (<= $next 0) false (or t8 (g (+ $next (- 1))))))) ; recurrence
(assert (= t8 (ite (<= (+ $next (- 1)) 0) false (or (fold.any (+ (- 2) $next)) (g (+ (- 2) $next)))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) false (or (fold.any.3 (+ (- 2) $next)) (f (+ (- 2) $next)))) t7)) ; recurrence
(assert (not (or (= (fold.any $next) (fold.any.3 $next)) (and (<= 0 $w) (not (<= $next $w)) (not (= (g $w) (f $w)))) (and (<= 0 $n) (not (<= $next $n)) (not (= (g $n) (f $n))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-of-shortest-anys, base. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.any (Int Int) Bool)
(declare-fun $m () Int)
(define-fun t3 () Bool (fold.any (+ (- 1) $n) $m))
(declare-fun fold.any.3 (Int Int) Bool)
(define-fun t5 () Bool (fold.any.3 $m (+ (- 1) $n)))
(declare-fun f (Int Int) Bool)
(assert (= $n 0))
(assert (= (fold.any $n $m) (ite (<= $n 0) false (or t3 t5)))) ; recurrence
(assert (= t5 (ite (<= $m 0) false (or (fold.any.3 (+ $m (- 1)) (+ (- 1) $n)) (f (+ $m (- 1)) (+ (- 1) $n)))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) false (or (fold.any (+ (- 2) $n) $m) (fold.any.3 $m (+ (- 2) $n)))) t3)) ; recurrence
(assert (not (or (not (= $m 0)) (= (fold.any $n $m) false)))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-of-shortest-anys, step. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.any (Int Int) Bool)
(define-fun t4 () Bool (fold.any (+ $next (- 1)) $m))
(declare-fun fold.any.4 (Int Int) Bool)
(define-fun t6 () Bool (fold.any.4 $m (+ $next (- 1))))
(declare-fun f (Int Int) Bool)
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (= $m 0)) (= (fold.any $n $m) false))) ; induction hypothesis
(assert (= (ite (<= $next 0) false (or t4 t6)) (fold.any $next $m))) ; recurrence
(assert (= (ite (<= $m 0) false (or (fold.any.4 (+ $m (- 1)) (+ $next (- 1))) (f (+ $m (- 1)) (+ $next (- 1))))) t6)) ; recurrence
(assert (= t4 (ite (<= (+ $next (- 1)) 0) false (or (fold.any (+ (- 2) $next) $m) (fold.any.4 $m (+ (- 2) $next)))))) ; recurrence
(assert (not (or (not (= $m 0)) (= (fold.any $next $m) false)))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-of-longer-anys, base. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.any (Int Int) Bool)
(declare-fun $m () Int)
(define-fun t3 () Bool (fold.any (+ (- 1) $n) $m))
(declare-fun f (Int Int) Bool)
(declare-fun fold.any.4 (Int Int) Bool)
(define-fun t6 () Bool (fold.any.4 (+ (- 1) $n) $m))
(declare-fun fold.any.5 (Int Int) Bool)
(define-fun t8 () Bool (fold.any.5 $m (+ (- 1) $n)))
(declare-fun $a () Int)
(define-fun t10 () Bool (fold.any.4 (+ (- 1) $n) $a))
(define-fun t11 () Bool (fold.any.5 $a (+ (- 1) $n)))
(assert (= $n 0))
(assert (= (fold.any $n $m) (ite (<= $n 0) false (or t3 (f $m (+ (- 1) $n)))))) ; recurrence
(assert (= (fold.any.4 $n $m) (ite (<= $n 0) false (or t6 t8)))) ; recurrence
(assert (= (fold.any.4 $n $a) (ite (<= $n 0) false (or t10 t11)))) ; recurrence
(assert (= (ite (<= $a 0) false (or (fold.any.5 (+ $a (- 1)) (+ (- 1) $n)) (f (+ $a (- 1)) (+ (- 1) $n)))) t11)) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) false (or (fold.any.4 (+ (- 2) $n) $a) (fold.any.5 $a (+ (- 2) $n)))) t10)) ; recurrence
(assert (= t8 (ite (<= $m 0) false (or (fold.any.5 (+ $m (- 1)) (+ (- 1) $n)) (f (+ $m (- 1)) (+ (- 1) $n)))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) false (or (fold.any.4 (+ (- 2) $n) $m) (fold.any.5 $m (+ (- 2) $n)))) t6)) ; recurrence
(assert (= t3 (ite (<= (+ (- 1) $n) 0) false (or (fold.any (+ (- 2) $n) $m) (f $m (+ (- 2) $n)))))) ; recurrence
(assert (not (or (not (and (<= 0 $m) (= $a (+ $m 1)))) (= (fold.any.4 $n $a) (or (fold.any.4 $n $m) (fold.any $n $m)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-of-longer-anys, step. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun $a () Int)
(define-fun t4 () Bool (not (and (<= 0 $m) (= $a (+ $m 1)))))
(declare-fun fold.any (Int Int) Bool)
(declare-fun fold.any.5 (Int Int) Bool)
(define-fun t7 () Bool (fold.any.5 (+ $next (- 1)) $m))
(declare-fun f (Int Int) Bool)
(define-fun t9 () Bool (fold.any (+ $next (- 1)) $m))
(declare-fun fold.any.7 (Int Int) Bool)
(define-fun t11 () Bool (fold.any.7 $m (+ $next (- 1))))
(define-fun t12 () Bool (fold.any (+ $next (- 1)) $a))
(define-fun t13 () Bool (fold.any.7 $a (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or t4 (= (fold.any $n $a) (or (fold.any $n $m) (fold.any.5 $n $m))))) ; induction hypothesis
(assert (= (fold.any.5 $next $m) (ite (<= $next 0) false (or t7 (f $m (+ $next (- 1))))))) ; recurrence
(assert (= (ite (<= $next 0) false (or t9 t11)) (fold.any $next $m))) ; recurrence
(assert (= (fold.any $next $a) (ite (<= $next 0) false (or t12 t13)))) ; recurrence
(assert (= (ite (<= $a 0) false (or (fold.any.7 (+ $a (- 1)) (+ $next (- 1))) (f (+ $a (- 1)) (+ $next (- 1))))) t13)) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) false (or (fold.any (+ (- 2) $next) $a) (fold.any.7 $a (+ (- 2) $next)))) t12)) ; recurrence
(assert (= (ite (<= $m 0) false (or (fold.any.7 (+ $m (- 1)) (+ $next (- 1))) (f (+ $m (- 1)) (+ $next (- 1))))) t11)) ; recurrence
(assert (= t9 (ite (<= (+ $next (- 1)) 0) false (or (fold.any (+ (- 2) $next) $m) (fold.any.7 $m (+ (- 2) $next)))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) false (or (fold.any.5 (+ (- 2) $next) $m) (f $m (+ (- 2) $next)))) t7)) ; recurrence
(assert (not (or t4 (= (fold.any $next $a) (or (fold.any $next $m) (fold.any.5 $next $m)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-fubini, base. Two nested anys may be swapped.
(push 1)
(declare-fun $n () Int)
(declare-fun $k () Int)
(declare-fun fold.any (Int Int) Bool)
(declare-fun $next () Int)
(declare-fun fold.any.4 (Int Int) Bool)
(declare-fun fold.any.5 (Int Int) Bool)
(define-fun t6 () Bool (fold.any.5 (+ (- 1) $n) $k))
(define-fun t7 () Bool (fold.any.4 $k (+ (- 1) $n)))
(define-fun t8 () Bool (fold.any (+ $k (- 1)) $n))
(declare-fun fold.any.6 (Int Int) Bool)
(define-fun t10 () Bool (fold.any.6 $n (+ $k (- 1))))
(declare-fun f (Int Int) Bool)
(define-fun t12 () Bool (f (+ (- 1) $n) (+ $k (- 1))))
(assert (= $n 0))
(assert (or (not (<= 0 $k)) (not (= $n 0)) (= (fold.any $k $n) false))) ; by any-of-shortest-anys
(assert (or (not (<= 0 $k)) (not (and (<= 0 $n) (= (+ $n 1) $next))) (= (or (fold.any $k $n) (fold.any.4 $k $n)) (fold.any $k $next)))) ; by any-of-longer-anys
(assert (= (fold.any.5 $n $k) (ite (<= $n 0) false (or t6 t7)))) ; recurrence
(assert (= (fold.any $k $n) (ite (<= $k 0) false (or t8 t10)))) ; recurrence
(assert (= t10 (ite (<= $n 0) false (or (fold.any.6 (+ (- 1) $n) (+ $k (- 1))) t12)))) ; recurrence
(assert (= t8 (ite (<= (+ $k (- 1)) 0) false (or (fold.any (+ $k (- 2)) $n) (fold.any.6 $n (+ $k (- 2))))))) ; recurrence
(assert (= (ite (<= $k 0) false (or (fold.any.4 (+ $k (- 1)) (+ (- 1) $n)) t12)) t7)) ; recurrence
(assert (= t6 (ite (<= (+ (- 1) $n) 0) false (or (fold.any.5 (+ (- 2) $n) $k) (fold.any.4 $k (+ (- 2) $n)))))) ; recurrence
(assert (not (or (not (<= 0 $k)) (= (fold.any $k $n) (fold.any.5 $n $k))))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-fubini, step. Two nested anys may be swapped.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(define-fun t2 () Bool (and (<= 0 $n) (= (+ $n 1) $next)))
(declare-fun $k () Int)
(declare-fun fold.any (Int Int) Bool)
(declare-fun fold.any.4 (Int Int) Bool)
(declare-fun fold.any.5 (Int Int) Bool)
(define-fun t7 () Bool (fold.any (+ $k (- 1)) $next))
(declare-fun fold.any.6 (Int Int) Bool)
(define-fun t9 () Bool (fold.any.6 $next (+ $k (- 1))))
(define-fun t10 () Bool (fold.any.4 (+ $next (- 1)) $k))
(define-fun t11 () Bool (fold.any.5 $k (+ $next (- 1))))
(declare-fun f (Int Int) Bool)
(define-fun t13 () Bool (f (+ $next (- 1)) (+ $k (- 1))))
(assert t2)
(assert (or (not (<= 0 $k)) (= (fold.any $k $n) (fold.any.4 $n $k)))) ; induction hypothesis
(assert (or (not (<= 0 $k)) (not (= $n 0)) (= (fold.any $k $n) false))) ; by any-of-shortest-anys
(assert (or (not (<= 0 $k)) (not t2) (= (or (fold.any $k $n) (fold.any.5 $k $n)) (fold.any $k $next)))) ; by any-of-longer-anys
(assert (= (ite (<= $k 0) false (or t7 t9)) (fold.any $k $next))) ; recurrence
(assert (= (fold.any.4 $next $k) (ite (<= $next 0) false (or t10 t11)))) ; recurrence
(assert (= (ite (<= $k 0) false (or (fold.any.5 (+ $k (- 1)) (+ $next (- 1))) t13)) t11)) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) false (or (fold.any.4 (+ (- 2) $next) $k) (fold.any.5 $k (+ (- 2) $next)))) t10)) ; recurrence
(assert (= (ite (<= $next 0) false (or (fold.any.6 (+ $next (- 1)) (+ $k (- 1))) t13)) t9)) ; recurrence
(assert (= (ite (<= (+ $k (- 1)) 0) false (or (fold.any (+ $k (- 2)) $next) (fold.any.6 $next (+ $k (- 2))))) t7)) ; recurrence
(assert (not (or (not (<= 0 $k)) (= (fold.any.4 $next $k) (fold.any $k $next))))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-range-split, base. A any may be cut in two at any index.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.any (Int Int) Bool)
(declare-fun $m () Int)
(define-fun t3 () Bool (fold.any (+ (- 1) $n) $m))
(declare-fun f (Int) Bool)
(declare-fun fold.any.4 (Int) Bool)
(define-fun t6 () Bool (fold.any.4 (+ $m (- 1))))
(define-fun t7 () Bool (fold.any.4 (+ $m (- 1) $n)))
(assert (= $n 0))
(assert (= (fold.any $n $m) (ite (<= $n 0) false (or t3 (f (+ $m (- 1) $n)))))) ; recurrence
(assert (= (fold.any.4 $m) (ite (<= $m 0) false (or t6 (f (+ $m (- 1))))))) ; recurrence
(assert (= (fold.any.4 (+ $m $n)) (ite (<= (+ $m $n) 0) false (or t7 (f (+ $m (- 1) $n)))))) ; recurrence
(assert (= (ite (<= (+ $m (- 1) $n) 0) false (or (fold.any.4 (+ $m (- 2) $n)) (f (+ $m (- 2) $n)))) t7)) ; recurrence
(assert (= t6 (ite (<= (+ $m (- 1)) 0) false (or (fold.any.4 (+ $m (- 2))) (f (+ $m (- 2))))))) ; recurrence
(assert (= t3 (ite (<= (+ (- 1) $n) 0) false (or (fold.any (+ (- 2) $n) $m) (f (+ $m (- 2) $n)))))) ; recurrence
(assert (not (or (not (<= 0 $m)) (= (fold.any.4 (+ $m $n)) (or (fold.any.4 $m) (fold.any $n $m)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-range-split, step. A any may be cut in two at any index.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.any (Int) Bool)
(declare-fun fold.any.4 (Int Int) Bool)
(define-fun t5 () Bool (fold.any (+ $m $next (- 1))))
(declare-fun f (Int) Bool)
(define-fun t7 () Bool (fold.any.4 (+ $next (- 1)) $m))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (<= 0 $m)) (= (fold.any (+ $m $n)) (or (fold.any $m) (fold.any.4 $n $m))))) ; induction hypothesis
(assert (= (ite (<= (+ $m $next) 0) false (or t5 (f (+ $m $next (- 1))))) (fold.any (+ $m $next)))) ; recurrence
(assert (= (fold.any.4 $next $m) (ite (<= $next 0) false (or t7 (f (+ $m $next (- 1))))))) ; recurrence
(assert (= (fold.any $m) (ite (<= $m 0) false (or (fold.any (+ $m (- 1))) (f (+ $m (- 1))))))) ; recurrence
(assert (= (fold.any (+ $m (- 1))) (ite (<= (+ $m (- 1)) 0) false (or (fold.any (+ $m (- 2))) (f (+ $m (- 2))))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) false (or (fold.any.4 (+ (- 2) $next) $m) (f (+ $m (- 2) $next)))) t7)) ; recurrence
(assert (= t5 (ite (<= (+ $m $next (- 1)) 0) false (or (fold.any (+ $m (- 2) $next)) (f (+ $m (- 2) $next)))))) ; recurrence
(assert (not (or (not (<= 0 $m)) (= (or (fold.any $m) (fold.any.4 $next $m)) (fold.any (+ $m $next)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-flatten, base. A any over the entries of n rows of m is the any of each row's any.
(push 1)
(declare-fun $n () Int)
(declare-fun $m () Int)
(declare-fun fold.any (Int) Bool)
(declare-fun fold.any.3 (Int Int) Bool)
(declare-fun fold.any.4 (Int Int Int) Bool)
(define-fun t5 () Bool (fold.any.4 (+ (- 1) $n) $m 0))
(define-fun t6 () Int (+ (* $m $n) (* (- 1) $m)))
(define-fun t7 () Bool (fold.any (+ (* $m $n) (- 1))))
(declare-fun f (Int) Bool)
(assert (= $n 0))
(assert (or (not (<= 0 $m)) (not (<= 0 (* $m $n))) (= (or (fold.any (* $m $n)) (fold.any.3 $m (* $m $n))) (fold.any (+ $m (* $m $n)))))) ; by any-range-split
(assert (= (ite (<= $n 0) false (or t5 (fold.any.3 $m t6))) (fold.any.4 $n $m 0))) ; recurrence
(assert (= (fold.any (* $m $n)) (ite (<= (* $m $n) 0) false (or t7 (f (+ (* $m $n) (- 1))))))) ; recurrence
(assert (= (ite (<= (+ (* $m $n) (- 1)) 0) false (or (fold.any (+ (* $m $n) (- 2))) (f (+ (* $m $n) (- 2))))) t7)) ; recurrence
(assert (= (ite (<= $m 0) false (or (fold.any.3 (+ $m (- 1)) t6) (f (+ (* $m $n) (- 1))))) (fold.any.3 $m t6))) ; recurrence
(assert (= t5 (ite (<= (+ (- 1) $n) 0) false (or (fold.any.4 (+ (- 2) $n) $m 0) (fold.any.3 $m (+ (* (- 2) $m) (* $m $n))))))) ; recurrence
(assert (not (or (not (<= 0 $m)) (= (fold.any (* $m $n)) (fold.any.4 $n $m 0))))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-flatten, step. A any over the entries of n rows of m is the any of each row's any.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.any (Int) Bool)
(declare-fun fold.any.4 (Int Int Int) Bool)
(declare-fun fold.any.5 (Int Int) Bool)
(define-fun t6 () Bool (fold.any.4 (+ $next (- 1)) $m 0))
(define-fun t7 () Int (+ (* $m $next) (* (- 1) $m)))
(define-fun t8 () Bool (fold.any (+ (* $m $next) (- 1))))
(declare-fun f (Int) Bool)
(define-fun t10 () Bool (f (+ (* $m $next) (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (<= 0 $m)) (= (fold.any (* $m $n)) (fold.any.4 $n $m 0)))) ; induction hypothesis
(assert (or (not (<= 0 $m)) (not (<= 0 (* $m $n))) (= (or (fold.any (* $m $n)) (fold.any.5 $m (* $m $n))) (fold.any (+ $m (* $m $n)))))) ; by any-range-split
(assert (= (ite (<= $next 0) false (or t6 (fold.any.5 $m t7))) (fold.any.4 $next $m 0))) ; recurrence
(assert (= (fold.any (* $m $next)) (ite (<= (* $m $next) 0) false (or t8 t10)))) ; recurrence
(assert (= (ite (<= (+ (* $m $next) (- 1)) 0) false (or (fold.any (+ (* $m $next) (- 2))) (f (+ (* $m $next) (- 2))))) t8)) ; recurrence
(assert (= (ite (<= $m 0) false (or (fold.any.5 (+ $m (- 1)) t7) t10)) (fold.any.5 $m t7))) ; recurrence
(assert (= t6 (ite (<= (+ $next (- 1)) 0) false (or (fold.any.4 (+ (- 2) $next) $m 0) (fold.any.5 $m (+ (* $m $next) (* (- 2) $m))))))) ; recurrence
(assert (not (or (not (<= 0 $m)) (= (fold.any (* $m $next)) (fold.any.4 $next $m 0))))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-partition, base. The any over consecutive chunks of each chunk's any is the any of all.
(push 1)
(declare-fun $n () Int)
(declare-fun offset (Int) Int)
(declare-fun length (Int) Int)
(define-fun t3 () Int (+ (offset $n) (length $n)))
(declare-fun fold.any (Int) Bool)
(declare-fun fold.any.4 (Int Int) Bool)
(declare-fun fold.any.5 (Int Int) Bool)
(define-fun t7 () Bool (fold.any.5 (+ (- 1) $n) 0))
(define-fun t8 () Bool (fold.any.4 (length (+ (- 1) $n)) (offset (+ (- 1) $n))))
(define-fun t9 () Bool (fold.any (+ (offset $n) (- 1))))
(declare-fun f (Int) Bool)
(assert (= $n 0))
(assert (and (= (offset 0) 0) (= (offset (+ $n 1)) t3) (<= 0 (offset $n)) (<= 0 (length $n)))) ; by chunks-consecutive
(assert (or (not (<= 0 (length $n))) (not (<= 0 (offset $n))) (= (fold.any t3) (or (fold.any (offset $n)) (fold.any.4 (length $n) (offset $n)))))) ; by any-range-split
(assert (= (fold.any.5 $n 0) (ite (<= $n 0) false (or t7 t8)))) ; recurrence
(assert (= (ite (<= (offset $n) 0) false (or t9 (f (+ (offset $n) (- 1))))) (fold.any (offset $n)))) ; recurrence
(assert (= t9 (ite (<= (+ (offset $n) (- 1)) 0) false (or (fold.any (+ (offset $n) (- 2))) (f (+ (offset $n) (- 2))))))) ; recurrence
(assert (= (ite (<= (length (+ (- 1) $n)) 0) false (or (fold.any.4 (+ (- 1) (length (+ (- 1) $n))) (offset (+ (- 1) $n))) (f (+ (offset (+ (- 1) $n)) (- 1) (length (+ (- 1) $n)))))) t8)) ; recurrence
(assert (= t7 (ite (<= (+ (- 1) $n) 0) false (or (fold.any.5 (+ (- 2) $n) 0) (fold.any.4 (length (+ (- 2) $n)) (offset (+ (- 2) $n))))))) ; recurrence
(assert (not (= (fold.any (offset $n)) (fold.any.5 $n 0)))) ; suppose that the law fails
(check-sat)
(pop 1)

; any-partition, step. The any over consecutive chunks of each chunk's any is the any of all.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.any (Int) Bool)
(declare-fun offset (Int) Int)
(declare-fun fold.any.4 (Int Int) Bool)
(declare-fun length (Int) Int)
(define-fun t6 () Int (+ (offset $n) (length $n)))
(declare-fun fold.any.6 (Int Int) Bool)
(define-fun t8 () Bool (fold.any (+ (- 1) (offset $next))))
(declare-fun f (Int) Bool)
(define-fun t10 () Bool (fold.any (offset $next)))
(define-fun t11 () Bool (fold.any.4 (+ $next (- 1)) 0))
(define-fun t12 () Bool (fold.any.6 (length (+ $next (- 1))) (offset (+ $next (- 1)))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (= (fold.any (offset $n)) (fold.any.4 $n 0))) ; induction hypothesis
(assert (and (= (offset 0) 0) (= (offset (+ $n 1)) t6) (<= 0 (offset $n)) (<= 0 (length $n)))) ; by chunks-consecutive
(assert (or (not (<= 0 (length $n))) (not (<= 0 (offset $n))) (= (fold.any t6) (or (fold.any (offset $n)) (fold.any.6 (length $n) (offset $n)))))) ; by any-range-split
(assert (= (ite (<= (offset $next) 0) false (or t8 (f (+ (- 1) (offset $next))))) t10)) ; recurrence
(assert (= (fold.any.4 $next 0) (ite (<= $next 0) false (or t11 t12)))) ; recurrence
(assert (= (ite (<= (length (+ $next (- 1))) 0) false (or (fold.any.6 (+ (length (+ $next (- 1))) (- 1)) (offset (+ $next (- 1)))) (f (+ (length (+ $next (- 1))) (offset (+ $next (- 1))) (- 1))))) t12)) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) false (or (fold.any.4 (+ (- 2) $next) 0) (fold.any.6 (length (+ (- 2) $next)) (offset (+ (- 2) $next))))) t11)) ; recurrence
(assert (= t8 (ite (<= (+ (- 1) (offset $next)) 0) false (or (fold.any (+ (- 2) (offset $next))) (f (+ (- 2) (offset $next))))))) ; recurrence
(assert (not (= (fold.any.4 $next 0) t10))) ; suppose that the law fails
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

; all-distributes, base. The all of two entries joined is their two alls joined.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.all (Int) Bool)
(declare-fun g (Int) Bool)
(declare-fun fold.all.3 (Int) Bool)
(define-fun t4 () Bool (fold.all.3 (+ (- 1) $n)))
(declare-fun f (Int) Bool)
(declare-fun fold.all.5 (Int) Bool)
(define-fun t7 () Bool (fold.all.5 (+ (- 1) $n)))
(assert (= $n 0))
(assert (= (ite (<= $n 0) true (and (fold.all (+ (- 1) $n)) (g (+ (- 1) $n)))) (fold.all $n))) ; recurrence
(assert (= (ite (<= $n 0) true (and t4 (f (+ (- 1) $n)))) (fold.all.3 $n))) ; recurrence
(assert (= (ite (<= $n 0) true (and t7 (f (+ (- 1) $n)) (g (+ (- 1) $n)))) (fold.all.5 $n))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) true (and (fold.all.5 (+ (- 2) $n)) (f (+ (- 2) $n)) (g (+ (- 2) $n)))) t7)) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) true (and (fold.all.3 (+ (- 2) $n)) (f (+ (- 2) $n)))) t4)) ; recurrence
(assert (= (fold.all (+ (- 1) $n)) (ite (<= (+ (- 1) $n) 0) true (and (fold.all (+ (- 2) $n)) (g (+ (- 2) $n)))))) ; recurrence
(assert (not (= (fold.all.5 $n) (and (fold.all.3 $n) (fold.all $n))))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-distributes, step. The all of two entries joined is their two alls joined.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.all (Int) Bool)
(declare-fun fold.all.3 (Int) Bool)
(declare-fun fold.all.4 (Int) Bool)
(define-fun t5 () Bool (fold.all (+ $next (- 1))))
(declare-fun f (Int) Bool)
(declare-fun g (Int) Bool)
(define-fun t8 () Bool (fold.all.4 (+ $next (- 1))))
(define-fun t9 () Bool (fold.all.3 (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (= (fold.all $n) (and (fold.all.3 $n) (fold.all.4 $n)))) ; induction hypothesis
(assert (= (ite (<= $next 0) true (and t5 (f (+ $next (- 1))) (g (+ $next (- 1))))) (fold.all $next))) ; recurrence
(assert (= (fold.all.4 $next) (ite (<= $next 0) true (and t8 (g (+ $next (- 1))))))) ; recurrence
(assert (= (fold.all.3 $next) (ite (<= $next 0) true (and t9 (f (+ $next (- 1))))))) ; recurrence
(assert (= t9 (ite (<= (+ $next (- 1)) 0) true (and (fold.all.3 (+ (- 2) $next)) (f (+ (- 2) $next)))))) ; recurrence
(assert (= t8 (ite (<= (+ $next (- 1)) 0) true (and (fold.all.4 (+ (- 2) $next)) (g (+ (- 2) $next)))))) ; recurrence
(assert (= t5 (ite (<= (+ $next (- 1)) 0) true (and (fold.all (+ (- 2) $next)) (f (+ (- 2) $next)) (g (+ (- 2) $next)))))) ; recurrence
(assert (not (= (and (fold.all.3 $next) (fold.all.4 $next)) (fold.all $next)))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-congruence, base. Two alls of one length are equal unless some two entries differ.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.all (Int) Bool)
(declare-fun f (Int) Bool)
(declare-fun fold.all.3 (Int) Bool)
(define-fun t4 () Bool (fold.all.3 (+ (- 1) $n)))
(declare-fun g (Int) Bool)
(assert (= $n 0))
(assert (= (ite (<= $n 0) true (and (fold.all (+ (- 1) $n)) (f (+ (- 1) $n)))) (fold.all $n))) ; recurrence
(assert (= (ite (<= $n 0) true (and t4 (g (+ (- 1) $n)))) (fold.all.3 $n))) ; recurrence
(assert (= t4 (ite (<= (+ (- 1) $n) 0) true (and (fold.all.3 (+ (- 2) $n)) (g (+ (- 2) $n)))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) true (and (fold.all (+ (- 2) $n)) (f (+ (- 2) $n)))) (fold.all (+ (- 1) $n)))) ; recurrence
(assert (not (or (= (fold.all.3 $n) (fold.all $n)) (and (not (<= $n 0)) (not (= (f 0) (g 0))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-congruence, step. Two alls of one length are equal unless some two entries differ.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.all (Int) Bool)
(declare-fun fold.all.3 (Int) Bool)
(declare-fun $w () Int)
(declare-fun g (Int) Bool)
(declare-fun f (Int) Bool)
(define-fun t7 () Bool (fold.all.3 (+ $next (- 1))))
(define-fun t8 () Bool (fold.all (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (= (fold.all $n) (fold.all.3 $n)) (and (<= 0 $w) (not (<= $n $w)) (not (= (g $w) (f $w)))))) ; induction hypothesis
(assert (= (fold.all.3 $next) (ite (<= $next 0) true (and t7 (f (+ $next (- 1))))))) ; recurrence
(assert (= (fold.all $next) (ite (<= $next 0) true (and t8 (g (+ $next (- 1))))))) ; recurrence
(assert (= t8 (ite (<= (+ $next (- 1)) 0) true (and (fold.all (+ (- 2) $next)) (g (+ (- 2) $next)))))) ; recurrence
(assert (= t7 (ite (<= (+ $next (- 1)) 0) true (and (fold.all.3 (+ (- 2) $next)) (f (+ (- 2) $next)))))) ; recurrence
(assert (not (or (= (fold.all $next) (fold.all.3 $next)) (and (<= 0 $w) (not (<= $next $w)) (not (= (g $w) (f $w)))) (and (<= 0 $n) (not (<= $next $n)) (not (= (g $n) (f $n))))))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-of-shortest-alls, base. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.all (Int Int) Bool)
(declare-fun $m () Int)
(define-fun t3 () Bool (fold.all (+ (- 1) $n) $m))
(declare-fun fold.all.3 (Int Int) Bool)
(define-fun t5 () Bool (fold.all.3 $m (+ (- 1) $n)))
(declare-fun f (Int Int) Bool)
(assert (= $n 0))
(assert (= (ite (<= $n 0) true (and t3 t5)) (fold.all $n $m))) ; recurrence
(assert (= t5 (ite (<= $m 0) true (and (fold.all.3 (+ $m (- 1)) (+ (- 1) $n)) (f (+ $m (- 1)) (+ (- 1) $n)))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) true (and (fold.all (+ (- 2) $n) $m) (fold.all.3 $m (+ (- 2) $n)))) t3)) ; recurrence
(assert (not (or (not (= $m 0)) (= (fold.all $n $m) true)))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-of-shortest-alls, step. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.all (Int Int) Bool)
(define-fun t4 () Bool (fold.all (+ $next (- 1)) $m))
(declare-fun fold.all.4 (Int Int) Bool)
(define-fun t6 () Bool (fold.all.4 $m (+ $next (- 1))))
(declare-fun f (Int Int) Bool)
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (= $m 0)) (= (fold.all $n $m) true))) ; induction hypothesis
(assert (= (ite (<= $next 0) true (and t4 t6)) (fold.all $next $m))) ; recurrence
(assert (= t6 (ite (<= $m 0) true (and (fold.all.4 (+ $m (- 1)) (+ $next (- 1))) (f (+ $m (- 1)) (+ $next (- 1))))))) ; recurrence
(assert (= t4 (ite (<= (+ $next (- 1)) 0) true (and (fold.all (+ (- 2) $next) $m) (fold.all.4 $m (+ (- 2) $next)))))) ; recurrence
(assert (not (or (not (= $m 0)) (= (fold.all $next $m) true)))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-of-longer-alls, base. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.all (Int Int) Bool)
(declare-fun $m () Int)
(define-fun t3 () Bool (fold.all (+ (- 1) $n) $m))
(declare-fun f (Int Int) Bool)
(declare-fun fold.all.4 (Int Int) Bool)
(define-fun t6 () Bool (fold.all.4 (+ (- 1) $n) $m))
(declare-fun fold.all.5 (Int Int) Bool)
(define-fun t8 () Bool (fold.all.5 $m (+ (- 1) $n)))
(declare-fun $a () Int)
(define-fun t10 () Bool (fold.all.4 (+ (- 1) $n) $a))
(define-fun t11 () Bool (fold.all.5 $a (+ (- 1) $n)))
(assert (= $n 0))
(assert (= (fold.all $n $m) (ite (<= $n 0) true (and t3 (f $m (+ (- 1) $n)))))) ; recurrence
(assert (= (ite (<= $n 0) true (and t6 t8)) (fold.all.4 $n $m))) ; recurrence
(assert (= (fold.all.4 $n $a) (ite (<= $n 0) true (and t10 t11)))) ; recurrence
(assert (= t11 (ite (<= $a 0) true (and (fold.all.5 (+ $a (- 1)) (+ (- 1) $n)) (f (+ $a (- 1)) (+ (- 1) $n)))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) true (and (fold.all.4 (+ (- 2) $n) $a) (fold.all.5 $a (+ (- 2) $n)))) t10)) ; recurrence
(assert (= t8 (ite (<= $m 0) true (and (fold.all.5 (+ $m (- 1)) (+ (- 1) $n)) (f (+ $m (- 1)) (+ (- 1) $n)))))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) true (and (fold.all.4 (+ (- 2) $n) $m) (fold.all.5 $m (+ (- 2) $n)))) t6)) ; recurrence
(assert (= t3 (ite (<= (+ (- 1) $n) 0) true (and (fold.all (+ (- 2) $n) $m) (f $m (+ (- 2) $n)))))) ; recurrence
(assert (not (or (not (and (<= 0 $m) (= $a (+ $m 1)))) (= (fold.all.4 $n $a) (and (fold.all.4 $n $m) (fold.all $n $m)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-of-longer-alls, step. A step towards Fubini.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun $a () Int)
(define-fun t4 () Bool (not (and (<= 0 $m) (= $a (+ $m 1)))))
(declare-fun fold.all (Int Int) Bool)
(declare-fun fold.all.5 (Int Int) Bool)
(define-fun t7 () Bool (fold.all (+ $next (- 1)) $a))
(declare-fun fold.all.6 (Int Int) Bool)
(define-fun t9 () Bool (fold.all.6 $a (+ $next (- 1))))
(define-fun t10 () Bool (fold.all.5 (+ $next (- 1)) $m))
(declare-fun f (Int Int) Bool)
(define-fun t12 () Bool (fold.all (+ $next (- 1)) $m))
(define-fun t13 () Bool (fold.all.6 $m (+ $next (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or t4 (= (fold.all $n $a) (and (fold.all $n $m) (fold.all.5 $n $m))))) ; induction hypothesis
(assert (= (ite (<= $next 0) true (and t7 t9)) (fold.all $next $a))) ; recurrence
(assert (= (ite (<= $next 0) true (and t10 (f $m (+ $next (- 1))))) (fold.all.5 $next $m))) ; recurrence
(assert (= (ite (<= $next 0) true (and t12 t13)) (fold.all $next $m))) ; recurrence
(assert (= t13 (ite (<= $m 0) true (and (fold.all.6 (+ $m (- 1)) (+ $next (- 1))) (f (+ $m (- 1)) (+ $next (- 1))))))) ; recurrence
(assert (= t12 (ite (<= (+ $next (- 1)) 0) true (and (fold.all (+ (- 2) $next) $m) (fold.all.6 $m (+ (- 2) $next)))))) ; recurrence
(assert (= t10 (ite (<= (+ $next (- 1)) 0) true (and (fold.all.5 (+ (- 2) $next) $m) (f $m (+ (- 2) $next)))))) ; recurrence
(assert (= (ite (<= $a 0) true (and (fold.all.6 (+ $a (- 1)) (+ $next (- 1))) (f (+ $a (- 1)) (+ $next (- 1))))) t9)) ; recurrence
(assert (= t7 (ite (<= (+ $next (- 1)) 0) true (and (fold.all (+ (- 2) $next) $a) (fold.all.6 $a (+ (- 2) $next)))))) ; recurrence
(assert (not (or t4 (= (and (fold.all $next $m) (fold.all.5 $next $m)) (fold.all $next $a))))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-fubini, base. Two nested alls may be swapped.
(push 1)
(declare-fun $n () Int)
(declare-fun $k () Int)
(declare-fun fold.all (Int Int) Bool)
(declare-fun $next () Int)
(declare-fun fold.all.4 (Int Int) Bool)
(define-fun t5 () Bool (fold.all (+ $k (- 1)) $n))
(declare-fun fold.all.5 (Int Int) Bool)
(define-fun t7 () Bool (fold.all.5 $n (+ $k (- 1))))
(declare-fun fold.all.6 (Int Int) Bool)
(define-fun t9 () Bool (fold.all.6 (+ (- 1) $n) $k))
(define-fun t10 () Bool (fold.all.4 $k (+ (- 1) $n)))
(declare-fun f (Int Int) Bool)
(define-fun t12 () Bool (f (+ (- 1) $n) (+ $k (- 1))))
(assert (= $n 0))
(assert (or (not (<= 0 $k)) (not (= $n 0)) (= (fold.all $k $n) true))) ; by all-of-shortest-alls
(assert (or (not (<= 0 $k)) (not (and (<= 0 $n) (= (+ $n 1) $next))) (= (fold.all $k $next) (and (fold.all $k $n) (fold.all.4 $k $n))))) ; by all-of-longer-alls
(assert (= (ite (<= $k 0) true (and t5 t7)) (fold.all $k $n))) ; recurrence
(assert (= (ite (<= $n 0) true (and t9 t10)) (fold.all.6 $n $k))) ; recurrence
(assert (= (ite (<= $k 0) true (and (fold.all.4 (+ $k (- 1)) (+ (- 1) $n)) t12)) t10)) ; recurrence
(assert (= t9 (ite (<= (+ (- 1) $n) 0) true (and (fold.all.6 (+ (- 2) $n) $k) (fold.all.4 $k (+ (- 2) $n)))))) ; recurrence
(assert (= t7 (ite (<= $n 0) true (and (fold.all.5 (+ (- 1) $n) (+ $k (- 1))) t12)))) ; recurrence
(assert (= (ite (<= (+ $k (- 1)) 0) true (and (fold.all (+ $k (- 2)) $n) (fold.all.5 $n (+ $k (- 2))))) t5)) ; recurrence
(assert (not (or (not (<= 0 $k)) (= (fold.all.6 $n $k) (fold.all $k $n))))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-fubini, step. Two nested alls may be swapped.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(define-fun t2 () Bool (and (<= 0 $n) (= (+ $n 1) $next)))
(declare-fun $k () Int)
(declare-fun fold.all (Int Int) Bool)
(declare-fun fold.all.4 (Int Int) Bool)
(declare-fun fold.all.5 (Int Int) Bool)
(define-fun t7 () Bool (fold.all (+ $next (- 1)) $k))
(define-fun t8 () Bool (fold.all.5 $k (+ $next (- 1))))
(define-fun t9 () Bool (fold.all.4 (+ $k (- 1)) $next))
(declare-fun fold.all.6 (Int Int) Bool)
(define-fun t11 () Bool (fold.all.6 $next (+ $k (- 1))))
(declare-fun f (Int Int) Bool)
(define-fun t13 () Bool (f (+ $next (- 1)) (+ $k (- 1))))
(assert t2)
(assert (or (not (<= 0 $k)) (= (fold.all $n $k) (fold.all.4 $k $n)))) ; induction hypothesis
(assert (or (not (<= 0 $k)) (not (= $n 0)) (= (fold.all.4 $k $n) true))) ; by all-of-shortest-alls
(assert (or (not (<= 0 $k)) (not t2) (= (fold.all.4 $k $next) (and (fold.all.4 $k $n) (fold.all.5 $k $n))))) ; by all-of-longer-alls
(assert (= (ite (<= $next 0) true (and t7 t8)) (fold.all $next $k))) ; recurrence
(assert (= (fold.all.4 $k $next) (ite (<= $k 0) true (and t9 t11)))) ; recurrence
(assert (= (ite (<= $next 0) true (and (fold.all.6 (+ $next (- 1)) (+ $k (- 1))) t13)) t11)) ; recurrence
(assert (= (ite (<= (+ $k (- 1)) 0) true (and (fold.all.4 (+ $k (- 2)) $next) (fold.all.6 $next (+ $k (- 2))))) t9)) ; recurrence
(assert (= t8 (ite (<= $k 0) true (and (fold.all.5 (+ $k (- 1)) (+ $next (- 1))) t13)))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) true (and (fold.all (+ (- 2) $next) $k) (fold.all.5 $k (+ (- 2) $next)))) t7)) ; recurrence
(assert (not (or (not (<= 0 $k)) (= (fold.all.4 $k $next) (fold.all $next $k))))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-range-split, base. A all may be cut in two at any index.
(push 1)
(declare-fun $n () Int)
(declare-fun fold.all (Int Int) Bool)
(declare-fun $m () Int)
(define-fun t3 () Bool (fold.all (+ (- 1) $n) $m))
(declare-fun f (Int) Bool)
(declare-fun fold.all.4 (Int) Bool)
(define-fun t6 () Bool (fold.all.4 (+ $m (- 1))))
(define-fun t7 () Bool (fold.all.4 (+ $m (- 1) $n)))
(assert (= $n 0))
(assert (= (fold.all $n $m) (ite (<= $n 0) true (and t3 (f (+ $m (- 1) $n)))))) ; recurrence
(assert (= (fold.all.4 $m) (ite (<= $m 0) true (and t6 (f (+ $m (- 1))))))) ; recurrence
(assert (= (ite (<= (+ $m $n) 0) true (and t7 (f (+ $m (- 1) $n)))) (fold.all.4 (+ $m $n)))) ; recurrence
(assert (= (ite (<= (+ $m (- 1) $n) 0) true (and (fold.all.4 (+ $m (- 2) $n)) (f (+ $m (- 2) $n)))) t7)) ; recurrence
(assert (= (ite (<= (+ $m (- 1)) 0) true (and (fold.all.4 (+ $m (- 2))) (f (+ $m (- 2))))) t6)) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) true (and (fold.all (+ (- 2) $n) $m) (f (+ $m (- 2) $n)))) t3)) ; recurrence
(assert (not (or (not (<= 0 $m)) (= (fold.all.4 (+ $m $n)) (and (fold.all.4 $m) (fold.all $n $m)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-range-split, step. A all may be cut in two at any index.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.all (Int) Bool)
(declare-fun fold.all.4 (Int Int) Bool)
(define-fun t5 () Bool (fold.all (+ $m $next (- 1))))
(declare-fun f (Int) Bool)
(define-fun t7 () Bool (fold.all.4 (+ $next (- 1)) $m))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (<= 0 $m)) (= (fold.all (+ $m $n)) (and (fold.all $m) (fold.all.4 $n $m))))) ; induction hypothesis
(assert (= (ite (<= (+ $m $next) 0) true (and t5 (f (+ $m $next (- 1))))) (fold.all (+ $m $next)))) ; recurrence
(assert (= (fold.all.4 $next $m) (ite (<= $next 0) true (and t7 (f (+ $m $next (- 1))))))) ; recurrence
(assert (= (fold.all $m) (ite (<= $m 0) true (and (fold.all (+ $m (- 1))) (f (+ $m (- 1))))))) ; recurrence
(assert (= (ite (<= (+ $m (- 1)) 0) true (and (fold.all (+ $m (- 2))) (f (+ $m (- 2))))) (fold.all (+ $m (- 1))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) true (and (fold.all.4 (+ (- 2) $next) $m) (f (+ $m (- 2) $next)))) t7)) ; recurrence
(assert (= t5 (ite (<= (+ $m $next (- 1)) 0) true (and (fold.all (+ $m (- 2) $next)) (f (+ $m (- 2) $next)))))) ; recurrence
(assert (not (or (not (<= 0 $m)) (= (and (fold.all $m) (fold.all.4 $next $m)) (fold.all (+ $m $next)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-flatten, base. A all over the entries of n rows of m is the all of each row's all.
(push 1)
(declare-fun $n () Int)
(declare-fun $m () Int)
(declare-fun fold.all (Int) Bool)
(declare-fun fold.all.3 (Int Int) Bool)
(define-fun t4 () Bool (fold.all (+ (* $m $n) (- 1))))
(declare-fun f (Int) Bool)
(declare-fun fold.all.5 (Int Int Int) Bool)
(define-fun t7 () Bool (fold.all.5 (+ (- 1) $n) $m 0))
(define-fun t8 () Int (+ (* $m $n) (* (- 1) $m)))
(assert (= $n 0))
(assert (or (not (<= 0 $m)) (not (<= 0 (* $m $n))) (= (and (fold.all (* $m $n)) (fold.all.3 $m (* $m $n))) (fold.all (+ $m (* $m $n)))))) ; by all-range-split
(assert (= (fold.all (* $m $n)) (ite (<= (* $m $n) 0) true (and t4 (f (+ (* $m $n) (- 1))))))) ; recurrence
(assert (= (fold.all.5 $n $m 0) (ite (<= $n 0) true (and t7 (fold.all.3 $m t8))))) ; recurrence
(assert (= (ite (<= $m 0) true (and (fold.all.3 (+ $m (- 1)) t8) (f (+ (* $m $n) (- 1))))) (fold.all.3 $m t8))) ; recurrence
(assert (= (ite (<= (+ (- 1) $n) 0) true (and (fold.all.5 (+ (- 2) $n) $m 0) (fold.all.3 $m (+ (* (- 2) $m) (* $m $n))))) t7)) ; recurrence
(assert (= t4 (ite (<= (+ (* $m $n) (- 1)) 0) true (and (fold.all (+ (* $m $n) (- 2))) (f (+ (* $m $n) (- 2))))))) ; recurrence
(assert (not (or (not (<= 0 $m)) (= (fold.all.5 $n $m 0) (fold.all (* $m $n)))))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-flatten, step. A all over the entries of n rows of m is the all of each row's all.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun $m () Int)
(declare-fun fold.all (Int Int Int) Bool)
(declare-fun fold.all.4 (Int) Bool)
(declare-fun fold.all.5 (Int Int) Bool)
(define-fun t6 () Bool (fold.all (+ $next (- 1)) $m 0))
(define-fun t7 () Int (+ (* $m $next) (* (- 1) $m)))
(define-fun t8 () Bool (fold.all.4 (* $m $next)))
(define-fun t9 () Bool (fold.all.4 (+ (* $m $next) (- 1))))
(declare-fun f (Int) Bool)
(define-fun t11 () Bool (f (+ (* $m $next) (- 1))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (or (not (<= 0 $m)) (= (fold.all $n $m 0) (fold.all.4 (* $m $n))))) ; induction hypothesis
(assert (or (not (<= 0 $m)) (not (<= 0 (* $m $n))) (= (and (fold.all.4 (* $m $n)) (fold.all.5 $m (* $m $n))) (fold.all.4 (+ $m (* $m $n)))))) ; by all-range-split
(assert (= (fold.all $next $m 0) (ite (<= $next 0) true (and t6 (fold.all.5 $m t7))))) ; recurrence
(assert (= t8 (ite (<= (* $m $next) 0) true (and t9 t11)))) ; recurrence
(assert (= t9 (ite (<= (+ (* $m $next) (- 1)) 0) true (and (fold.all.4 (+ (* $m $next) (- 2))) (f (+ (* $m $next) (- 2))))))) ; recurrence
(assert (= (fold.all.5 $m t7) (ite (<= $m 0) true (and (fold.all.5 (+ $m (- 1)) t7) t11)))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) true (and (fold.all (+ (- 2) $next) $m 0) (fold.all.5 $m (+ (* $m $next) (* (- 2) $m))))) t6)) ; recurrence
(assert (not (or (not (<= 0 $m)) (= t8 (fold.all $next $m 0))))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-partition, base. The all over consecutive chunks of each chunk's all is the all of all.
(push 1)
(declare-fun $n () Int)
(declare-fun offset (Int) Int)
(declare-fun length (Int) Int)
(define-fun t3 () Int (+ (offset $n) (length $n)))
(declare-fun fold.all (Int) Bool)
(declare-fun fold.all.4 (Int Int) Bool)
(define-fun t6 () Bool (fold.all (+ (offset $n) (- 1))))
(declare-fun f (Int) Bool)
(declare-fun fold.all.6 (Int Int) Bool)
(define-fun t9 () Bool (fold.all.6 (+ (- 1) $n) 0))
(define-fun t10 () Bool (fold.all.4 (length (+ (- 1) $n)) (offset (+ (- 1) $n))))
(assert (= $n 0))
(assert (and (= (offset 0) 0) (= (offset (+ $n 1)) t3) (<= 0 (offset $n)) (<= 0 (length $n)))) ; by chunks-consecutive
(assert (or (not (<= 0 (length $n))) (not (<= 0 (offset $n))) (= (fold.all t3) (and (fold.all (offset $n)) (fold.all.4 (length $n) (offset $n)))))) ; by all-range-split
(assert (= (fold.all (offset $n)) (ite (<= (offset $n) 0) true (and t6 (f (+ (offset $n) (- 1))))))) ; recurrence
(assert (= (fold.all.6 $n 0) (ite (<= $n 0) true (and t9 t10)))) ; recurrence
(assert (= (ite (<= (length (+ (- 1) $n)) 0) true (and (fold.all.4 (+ (- 1) (length (+ (- 1) $n))) (offset (+ (- 1) $n))) (f (+ (offset (+ (- 1) $n)) (- 1) (length (+ (- 1) $n)))))) t10)) ; recurrence
(assert (= t9 (ite (<= (+ (- 1) $n) 0) true (and (fold.all.6 (+ (- 2) $n) 0) (fold.all.4 (length (+ (- 2) $n)) (offset (+ (- 2) $n))))))) ; recurrence
(assert (= t6 (ite (<= (+ (offset $n) (- 1)) 0) true (and (fold.all (+ (offset $n) (- 2))) (f (+ (offset $n) (- 2))))))) ; recurrence
(assert (not (= (fold.all.6 $n 0) (fold.all (offset $n))))) ; suppose that the law fails
(check-sat)
(pop 1)

; all-partition, step. The all over consecutive chunks of each chunk's all is the all of all.
(push 1)
(declare-fun $n () Int)
(declare-fun $next () Int)
(declare-fun fold.all (Int Int) Bool)
(declare-fun fold.all.3 (Int) Bool)
(declare-fun offset (Int) Int)
(declare-fun length (Int) Int)
(define-fun t6 () Int (+ (offset $n) (length $n)))
(declare-fun fold.all.6 (Int Int) Bool)
(define-fun t8 () Bool (fold.all.3 (+ (- 1) (offset $next))))
(declare-fun f (Int) Bool)
(define-fun t10 () Bool (fold.all.3 (offset $next)))
(define-fun t11 () Bool (fold.all (+ $next (- 1)) 0))
(define-fun t12 () Bool (fold.all.6 (length (+ $next (- 1))) (offset (+ $next (- 1)))))
(assert (and (<= 0 $n) (= (+ $n 1) $next)))
(assert (= (fold.all $n 0) (fold.all.3 (offset $n)))) ; induction hypothesis
(assert (and (= (offset 0) 0) (= (offset (+ $n 1)) t6) (<= 0 (offset $n)) (<= 0 (length $n)))) ; by chunks-consecutive
(assert (or (not (<= 0 (length $n))) (not (<= 0 (offset $n))) (= (fold.all.3 t6) (and (fold.all.3 (offset $n)) (fold.all.6 (length $n) (offset $n)))))) ; by all-range-split
(assert (= (ite (<= (offset $next) 0) true (and t8 (f (+ (- 1) (offset $next))))) t10)) ; recurrence
(assert (= (ite (<= $next 0) true (and t11 t12)) (fold.all $next 0))) ; recurrence
(assert (= t12 (ite (<= (length (+ $next (- 1))) 0) true (and (fold.all.6 (+ (length (+ $next (- 1))) (- 1)) (offset (+ $next (- 1)))) (f (+ (length (+ $next (- 1))) (offset (+ $next (- 1))) (- 1))))))) ; recurrence
(assert (= (ite (<= (+ $next (- 1)) 0) true (and (fold.all (+ (- 2) $next) 0) (fold.all.6 (length (+ (- 2) $next)) (offset (+ (- 2) $next))))) t11)) ; recurrence
(assert (= t8 (ite (<= (+ (- 1) (offset $next)) 0) true (and (fold.all.3 (+ (- 2) (offset $next))) (f (+ (- 2) (offset $next))))))) ; recurrence
(assert (not (= (fold.all $next 0) t10))) ; suppose that the law fails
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
