"""Judging moves that were played. No search is timed, so a verdict can be repeated."""

from engine.analysis.analysis import Outlook, Proof
from engine.analysis.analyst import Analyst, Care
from engine.analysis.assessment import Assessment, Judgement, Shortfall, accuracy
from engine.analysis.proofs import with_proofs_shared

__all__ = [
    "Analyst",
    "Assessment",
    "Care",
    "Judgement",
    "Outlook",
    "Proof",
    "Shortfall",
    "accuracy",
    "with_proofs_shared",
]
