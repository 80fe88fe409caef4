"""The network behind the pipeline: its saved form, its annotator and its trainer."""
