# Run in the checkout: conda env create -f environment.yml
name: domino-lessons
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.15
  - anywidget>=0.11,<1
  - charset-normalizer>=3.4,<4
  - cloudpickle>=3,<4
  - filelock>=3.13,<5
  - ipython>=8.12,<10
  - ipywidgets>=8.1,<9
  - jupyterlab>=4.4,<5
  - numpy>=2,<3
  - openpyxl>=3.1,<4
  - psutil>=5.9,<8
  - tomli-w>=1,<2
  - tqdm>=4.66,<5
  - pip
  - pip:
      - --editable .
