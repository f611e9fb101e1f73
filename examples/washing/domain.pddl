; Pick and place are built in, with the types thing and surface and the predicates
; on, in, holding, clear and shut.
(define (domain washing)
  (:requirements :strips :typing :negative-preconditions)
  (:constants sink drawer - surface)
  (:predicates (clean ?x - thing))
  (:action open
    :parameters (?s - surface)
    :precondition (shut ?s)
    :effect (not (shut ?s)))
  (:action shut
    :parameters (?s - surface)
    :precondition (and (= ?s drawer) (not (shut ?s)))
    :effect (shut ?s))
  (:action rinse
    :parameters (?x - thing)
    :precondition (in ?x sink)
    :effect (clean ?x)))
