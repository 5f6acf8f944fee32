"""The smallest real model, downloaded and converted once for every test and run."""

import os

import platformdirs

NAME = "local:HuggingFaceTB/SmolLM2-135M-Instruct"
WEIGHTS_FOLDER = os.environ.get("GREENROOM_MODELS_DIR") or str(
    platformdirs.user_cache_path("greenroom", appauthor=False) / "models"
)
