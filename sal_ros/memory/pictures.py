"""An episode's picture as a pattern."""

import base64

import numpy as np

SIDE = 2
FEATURES = 3 * SIDE * SIDE


def signature(jpeg: str) -> list[float]:
    """The mean colour of each quarter of a base64 JPEG, from 0 to 1; empty if it is not one."""
    # Only a robot with a camera should pay for this import.
    import cv2

    try:
        image = cv2.imdecode(np.frombuffer(base64.b64decode(jpeg), np.uint8), cv2.IMREAD_COLOR)
        quarters = cv2.resize(image, (SIDE, SIDE), interpolation=cv2.INTER_AREA)  # type: ignore[arg-type]
    except (ValueError, cv2.error):
        return []
    return (quarters.ravel() / 255).round(3).tolist()
