; verispmd proof, format 1
; contract: 2 queries, each unsat
(set-logic ALL)

; output 0 has the right local shape
(push 1)
(declare-fun $m () Int)
(assert (not (and (= $m $m) (= 8 8)))) ; suppose that the claim fails
(check-sat)
(pop 1)

; output 0 has the right entries
(push 1)
(declare-fun $p () Int)
(declare-fun device0 () Int)
(declare-fun fold.sum (Int Int Int Int Int Int) Real)
(declare-fun $k () Int)
(declare-fun index0 () Int)
(declare-fun index1 () Int)
(define-fun t6 () Real (fold.sum $p $k $p index0 0 index1))
(declare-fun fold.sum.6 (Int Int Int) Real)
(define-fun t8 () Bool (= t6 (fold.sum.6 $k index0 index1)))
(declare-fun fold.sum.7 (Int Int Int Int Int Int) Real)
(declare-fun $m () Int)
(assert (not (<= $p device0))) ; given
(assert (<= 1 $p))
(assert (<= 0 device0))
(assert t8) ; by sum-partition
(assert (<= 1 $k))
(assert (<= 0 index0))
(assert (<= 0 index1))
(assert (= t6 (fold.sum.7 $p $k $p 0 index1 index0))) ; by ring
(assert (and (not (<= $m index0)) (not (<= 8 index1)) (not t8))) ; suppose that the claim fails
(assert (<= 1 $m))
(check-sat)
(pop 1)
