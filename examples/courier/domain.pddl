; A robot carries one parcel at a time between rooms, whose doors it may have to open first.
(define (domain courier)
  (:requirements :strips :typing :equality :negative-preconditions)
  (:types room parcel)
  (:constants hall - room)
  (:predicates (here ?r - room) (at ?p - parcel ?r - room) (carrying ?p - parcel)
               (laden) (shut ?r - room))
  (:action go
    :parameters (?from ?to - room)
    :precondition (and (here ?from) (not (= ?from ?to)) (not (shut ?to)))
    :effect (and (here ?to) (not (here ?from))))
  (:action open
    :parameters (?r - room)
    :precondition (and (here hall) (shut ?r))
    :effect (not (shut ?r)))
  (:action take
    :parameters (?p - parcel ?r - room)
    :precondition (and (here ?r) (at ?p ?r) (not (laden)))
    :effect (and (carrying ?p) (laden) (not (at ?p ?r))))
  (:action leave
    :parameters (?p - parcel ?r - room)
    :precondition (and (here ?r) (carrying ?p))
    :effect (and (at ?p ?r) (not (carrying ?p)) (not (laden)))))
