from engine.evaluation.chess.tables cimport Tables
from engine.rules.chess.position cimport Chess

cpdef tuple sums(Chess position, Tables tables)
cpdef tuple circumstances(Chess position, Tables tables)
