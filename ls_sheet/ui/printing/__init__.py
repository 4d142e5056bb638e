"""Sheets and NPC cards on A4 paper, and exports."""
