title: svmviz
author: svmviz
version: 1.0.0
quarto-required: ">=1.5.0"
contributes:
  filters:
    - at: pre-ast
      path: svmviz.lua
