"""SVG plots of a run, drawn with Matplotlib. Their size is bounded for any run."""
