"""Judging moves that were played. Every search has a node budget, so a verdict can be repeated."""

from engine.analysis.analyst import Analyst, Care
from engine.analysis.assessment import Assessment, Judgement, accuracy
from engine.analysis.outlook import Outlook, Proof

__all__ = ["Analyst", "Assessment", "Care", "Judgement", "Outlook", "Proof", "accuracy"]
