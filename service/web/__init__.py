"""Browser content: the playground, the API reference and the SVG plots."""
