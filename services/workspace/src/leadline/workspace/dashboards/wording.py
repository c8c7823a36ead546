from pathlib import Path

from leadline.analysis.language import Phrases

PHRASES = Phrases(Path(__file__).parent / "text")
