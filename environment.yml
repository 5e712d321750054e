# conda env create -f environment.yml, then: conda activate tangram, and: tangram lab notebooks
name: tangram
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - contourpy>=1.2
  - ipywidgets>=8.1.2
  - jupyterlab>=4.2
  - matplotlib-base>=3.8.4 # without Qt, which would double the size
  - nbconvert-core>=7.16
  - numpy>=1.26
  - pillow>=10.3
  - shapely>=2.0.6
  - svgelements>=1.9.6
  - pip
  - pip:
      - -e .
