"""The model that needs no key and no other server: llama.cpp, with weights from a model hub."""
