from pathlib import Path

from setuptools import find_packages, setup

NAME = "sal_ros"
NODES = [
    path.stem
    for path in sorted(Path(NAME, "nodes").glob("*.py"))
    if "\ndef main(" in path.read_text(encoding="utf-8")
]
SHARED = [
    path
    for folder in ("config", "launch", "worlds")
    for path in sorted(Path(folder).rglob("*"))
    if path.is_file() and "__pycache__" not in path.parts
]

setup(
    name=NAME,
    version="0.1.0",
    description="A mind for a two-gripper robot that you can talk to and teach.",
    license="Apache-2.0",
    python_requires=">=3.11",
    packages=find_packages(include=[NAME, f"{NAME}.*"]),
    package_data={
        "": ["*.lark", "*.safetensors", "*.txt", "*.jsonl", "*.yaml", "*.css", "*.js", "*.svg"],
        f"{NAME}.language": ["frames/*.grammar", "learned/*.grammar"],
    },
    data_files=[
        ("share/ament_index/resource_index/packages", [f"resource/{NAME}"]),
        (f"share/{NAME}", ["package.xml"]),
        *((f"share/{NAME}/{path.parent}", [str(path)]) for path in SHARED),
    ],
    # rclpy, Gazebo and Pinocchio come with a ROS installation or with environment.yml.
    install_requires=[
        "lark>=1.1",
        "matplotlib",
        "nicegui>=4.2",
        "numpy>=1.26",
        "ompl>=2",
        "opencv-python-headless>=4.8",
        "pillow",
        "platformdirs",
        "prompt_toolkit",
        "psutil",
        "pydantic>=2.7",
        "pyyaml",
        "rich",
        "safetensors",
        "scipy",
        "threadpoolctl",
        "tokenizers",
        "torch>=2.2",
        "transforms3d",
        "xacro",
    ],
    extras_require={
        "bench": ["plado"],
        "faces": ["dlib", "face_recognition_models"],
        "nouns": ["huggingface_hub", "transformers>=5.27"],
        "nao": ["qi"],
        "thesis": ["huggingface_hub"],
        "voice": [
            "faster-whisper>=1.2.1",
            "huggingface_hub",
            "sounddevice",
            "soundfile",
            "soxr",
            "transformers>=5.27",
        ],
        # Apart from `voice`, because it is under the GPL.
        "speak": ["piper-tts"],
    },
    entry_points={
        "console_scripts": [
            f"sal = {NAME}.cli:main",
            *(f"{node} = {NAME}.nodes.{node}:main" for node in NODES),
        ]
    },
)
