(define (problem two) (:domain courier)
  (:objects lab office - room letter box - parcel)
  (:init (here office) (shut lab) (at letter hall) (at box lab))
  (:goal (and (at letter lab) (at box office))))
