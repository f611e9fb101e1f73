"""The options that the commands and the launch files share."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from sal_ros.bringup.namespace import checked_namespace
from sal_ros.errors import SalError


class RobotOptions(BaseModel):
    """What every robot takes. A field is `--its-name` in a terminal and `its_name:=` in launch."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    home: Path | None = Field(
        None, description="the folder for all that the robot stores (default: in your data folder)"
    )
    namespace: str = Field("", description="a ROS namespace for the whole robot")
    seed: int = Field(0, ge=0, lt=2**32, description="for all that is left to chance")
    blank: bool = Field(False, description="start untrained, and learn from your help")
    policy: Path | None = Field(None, description="a policy from `sal train`, not the shipped one")
    skills: Path | None = Field(None, description="a folder with domain.pddl and skills.py")
    language_model: str = Field("", description="the URL of a server that restates puzzling lines")
    voice: bool = Field(False, description="listen to the microphone and speak")
    voice_models: Path | None = Field(
        None, description="a folder of speech models, in place of the model hub"
    )
    no_nouns: bool = Field(False, description="call unknown things by their colours alone")
    vision_models: Path | None = Field(
        None, description="a folder of the models that name things, in place of the model hub"
    )
    detections: str = Field("", description="a Detection2DArray topic that names things instead")
    webcam: str = Field("", description="an Image topic on which to know people by their faces")
    console: int = Field(0, ge=0, lt=2**16, description="the console's port (default: its usual)")
    no_console: bool = Field(False, description="serve no console")
    participant: str = Field("", max_length=100, description="a study's label for the person")
    condition: str = Field("", max_length=100, description="a study's label for the condition")
    freeze: bool = Field(False, description="learn nothing")
    no_explanations: bool = Field(False, description="give no reasons")
    no_asking: bool = Field(False, description="give up rather than ask for help")
    approve: bool = Field(False, description="wait for each step to be approved in the console")

    @field_validator("namespace")
    @classmethod
    def _namespace(cls, text: str) -> str:
        return checked_namespace(text)

    @field_validator("language_model")
    @classmethod
    def _language_model(cls, url: str) -> str:
        from sal_ros.language.language_model import LanguageModel

        LanguageModel(url)
        return url

    @model_validator(mode="after")
    def _can_be_approved(self) -> Self:
        if self.approve and self.no_console:
            raise SalError("Steps are approved in the console, so --approve cannot do without it.")
        return self

    def shared(self, humanoid: bool) -> dict[str, object]:
        """The parameters that tell every node who sees people. Raises SalError."""
        if humanoid and self.webcam:
            raise SalError("The humanoid has a camera of its own, so it cannot take --webcam.")
        return {"humanoid": humanoid, "webcam": self.webcam}

    @classmethod
    def parse(cls, given: dict[str, Any]) -> Self:
        """From a command line's or launch's values, of which None and "" mean the default."""
        chosen = {name: given.get(name) for name in cls.model_fields}
        try:
            return cls(**{name: value for name, value in chosen.items() if value not in (None, "")})
        except ValidationError as error:
            fault = error.errors()[0]
            raise SalError(f"{fault['loc'][0]} '{fault['input']}': {fault['msg']}.") from error

    def arguments(self) -> list[str]:
        """A command line that gives these options."""
        words: list[str] = []
        for name, value in self.model_dump(exclude_defaults=True).items():
            if type(self).model_fields[name].is_required():
                words.append(str(value))
            else:
                words.append(_flag(name) if value is True else f"{_flag(name)}={value}")
        return words

    @classmethod
    def add_arguments(cls, parser: ArgumentParser) -> None:
        for name, field in cls.model_fields.items():
            flag = name if field.is_required() else _flag(name)
            action = "store_true" if field.annotation is bool else "store"
            parser.add_argument(flag, action=action, help=field.description)


class SimOptions(RobotOptions):
    scene: Path | None = Field(None, description="a scene file (default: the thesis' problem)")
    robot: str = Field("", description="ur5, panda, gen3, so101 or a profile (default: two arms)")
    body: Literal["gazebo", "symbolic", "stand-in"] = Field(
        "gazebo", description="gazebo, symbolic, or stand-in (controllers and a camera, no physics)"
    )
    humanoid: bool = Field(False, description="add the humanoid, and a room with people in it")
    gui: bool = Field(False, description="open Gazebo's window")
    speed: float = Field(1.0, gt=0, le=100, description="the most that Gazebo outruns real time")

    def unwatched(self) -> Self:
        """For a script, which need not keep to real time unless it says so."""
        if "speed" in self.model_fields_set or self.gui or self.approve:
            return self
        # The arms in Gazebo wait for their nodes. The other bodies can be outrun.
        patient = self.body == "gazebo" and not self.humanoid
        return self.model_copy(update={"speed": 10.0 if patient else 1.5})

    @model_validator(mode="after")
    def _has_a_room(self) -> Self:
        if self.humanoid and self.body != "gazebo":
            raise SalError(f"The humanoid needs Gazebo, so it cannot join --body {self.body}.")
        if self.humanoid and self.robot:
            raise SalError("The humanoid's room is built around the two-armed robot, not --robot.")
        return self


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
