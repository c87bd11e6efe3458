from .api import advice as advice
from .api import estimates as estimates
from .api import odds as odds
from .result import Odds as Odds
from .weighing import Advice as Advice
