from .comparison import compare_colors as compare_colors
from .fits import fit_colors as fit_colors
from .lammens import Lammens as Lammens
from .reading import read_naming as read_naming
