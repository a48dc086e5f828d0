# Binder reads this file instead of the one in the root. pip takes the rest from pyproject.toml.
name: trees-binder
channels:
  - conda-forge
dependencies:
  - python=3.12
  - jupyterlab>=4.2
  - pip
  - pip:
      - -e ..
