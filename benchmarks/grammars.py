"""Train the shipped French model on the train and dev parts of Sequoia-MWE."""

from corpora import corpus

import tsg
from tsg.pipeline.model import shipped_model

if __name__ == "__main__":
    sequoia = corpus("sequoia-mwe")
    tsg.train([sequoia / "train.mrg", sequoia / "dev.mrg"], shipped_model("french"), jobs=None)
