# The conda route. pyproject.toml is the source of these requirements, and a test holds them to it.
name: trees
channels:
  - conda-forge
dependencies:
  - python=3.12
  - numpy>=2.0.2
  - pandas>=2.2.2
  - matplotlib-base>=3.8.4
  - python-graphviz>=0.20
  - ipywidgets>=7.7.1
  - anywidget>=0.9.21
  - jupyterlab>=4.2
  - scikit-learn>=1.6
  - joblib>=1.4
  - openpyxl>=3.1
  - defusedxml>=0.7
  - tqdm>=4.66
  - pytest>=8
  - pytest-xdist>=3.5
  - nbval>=0.11
  - hypothesis>=6.100
  - pip
  - pip:
      - pygraphviz>=2.0.3
      - chardet>=7.8
      - -e .
