"""The processes that every robot has, whatever its body."""

from collections.abc import Iterator
from dataclasses import replace

from sal_ros.bringup.options import RobotOptions
from sal_ros.bringup.processes import Nodes, Process, absolute
from sal_ros.study import fingerprint


def study_parameters(options: RobotOptions) -> dict[str, object]:
    """For every node that declares them."""
    return {
        "participant": options.participant,
        "condition": options.condition,
        "learning": not options.freeze,
        "explaining": not options.no_explanations,
        "asking": not options.no_asking,
        "approval": options.approve,
        "configuration": fingerprint(dict(options)),
    }


def perception(nodes: Nodes, options: RobotOptions, nouns: bool = True, **more: object) -> Process:
    """Without `nouns` it needs no pretrained model, whatever the options."""
    return nodes.ours(
        "perception",
        nouns=nouns and not options.no_nouns,
        models=absolute(options.vision_models),
        detections=options.detections,
        **more,
    )


def mind(nodes: Nodes, options: RobotOptions, **guarding: object) -> Iterator[Process]:
    """`guarding` are parameters for the guard."""
    study = study_parameters(options)
    # Left out, the policy is the one that config/decision.yaml names.
    policy = {"policy": absolute(options.policy)} if options.policy else {}
    yield nodes.ours("decision", seed=options.seed, blank=options.blank, **policy, **study)
    server = {"language_model": options.language_model} if options.language_model else {}
    yield nodes.ours("dialogue", **server, **study)
    yield nodes.ours("memory", **study)
    yield nodes.ours("guard", **guarding)
    if options.webcam:
        yield nodes.ours("people", **study)
    if not options.no_console:
        yield replace(nodes.ours("console", port=options.console, **study), essential=False)
    if options.voice or options.voice_models:
        from sal_ros.speech.models import fetch

        fetch(options.voice_models)  # Here, where a download's progress can be seen.
        yield nodes.ours("speech", models=absolute(options.voice_models))
