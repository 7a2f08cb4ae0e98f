"""Inside edgedial all sound is mono float32 at 16 kHz, between -1 and 1."""

import numpy as np
from numpy.typing import NDArray

RATE = 16000
Samples = NDArray[np.float32]
