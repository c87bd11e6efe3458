name: sc-widgets
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget
  - ipywidgets
  - jupyterlab
  - nbval
  - numpy
  - pandas
  - plotly
  - pytest
  - voila
  - pip
  - pip:
      # The rest, and the least version of each, come from pyproject.toml.
      - -e .[test]
