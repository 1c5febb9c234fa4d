"""The science: arrays in, results out.

The names in `__init__.pyi` are imported on first use, so that a process which only needs
`InputError` loads no more.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
