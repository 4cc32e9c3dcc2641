# Run in the checkout: conda env create -f environment.yml
name: domino-lessons
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.15
  - anywidget>=0.11,<0.12
  - charset-normalizer>=3.4,<4
  - cloudpickle>=3,<4
  - filelock>=3.13,<5
  - ipython>=7.34,<10
  - ipywidgets>=7.7,<9
  - jupyter_client>=7.4,<9
  - jupyter_server>=2.14,<3
  - jupyterlab>=4.4,<4.8
  - numpy>=2,<3
  - openpyxl>=3.1,<3.2
  - psutil>=5.9,<8
  - pyzmq>=24
  - tomli-w>=1,<2
  - tornado>=6.2,<7
  - tqdm>=4.66,<5
  - traitlets>=5.7,<6
  - xlsxwriter>=3.2.2,<4
  - pip
  - pip:
      - --editable .
