"""Every number that the three lectures calculate, computed again: `reproduce()`, `look_up()`.

allende   H. Allende and S. Ahumada, Árboles de clasificación en Reconocimiento de Formas
kotowski  R. Kotowski, Drzewa decyzyjne (Elementy Modelowania Matematycznego, 5, PJWSTK 2009)
quintana  M. Quintana López, Técnicas de Minería de Datos

`printed.csv` holds what the slides print. The module named after each lecture computes it.
"""

from trees.lectures.looking_up import look_up
from trees.lectures.reproducing import reproduce, status

__all__ = ["look_up", "reproduce", "status"]
