"""A character sheet and dice roller for Lights and Shadows and its companion "Autres actions".

The public Python surface is `__version__` and `ls_sheet.cli.main`. Every other name is internal.
"""

__all__ = ["__version__"]
__version__ = "3.0.0"
