"""TRANSITION: the old names of an operation and of the job that applies it."""

from content.editing.editor import apply_edit
from content.editing.operations import Operation

Request = Operation
run_requests = apply_edit
