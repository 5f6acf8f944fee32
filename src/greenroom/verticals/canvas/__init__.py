"""The one slide model: themes, elements, layouts, text fitting and drawing into PPTX."""
