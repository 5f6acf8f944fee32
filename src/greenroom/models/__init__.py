"""Language models: hosted providers and the embedded one, behind `Llm`."""
