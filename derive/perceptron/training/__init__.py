"""The perceptron rule on a table of labelled points."""

from derive.perceptron.training.dataset import Dataset, read_dataset
from derive.perceptron.training.rule import Training, train

__all__ = ["Dataset", "Training", "read_dataset", "train"]
