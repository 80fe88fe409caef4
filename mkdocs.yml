# `mkdocs build --strict` writes the manual to site/. The navigation is read from docs/index.md.
site_name: Syntagma
site_description: Natural language processing in one Python package
use_directory_urls: false  # So that the pages also open from a folder.
exclude_docs: /tools/
watch: [src/syntagma/models, examples]
hooks: [docs/tools/hooks.py]

theme:
  name: material
  font: false  # The system's fonts: nothing is fetched.
  favicon: theme/icon.svg
  logo: theme/icon.svg
  features: [content.code.copy, navigation.footer, navigation.prune, search.highlight, toc.follow]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: black
      accent: blue
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      accent: blue
      toggle: {icon: material/weather-sunny, name: Switch to light}
extra_css: [theme/manual.css]
extra: {generator: false}

markdown_extensions:
  - toc: {permalink: true}
  - pymdownx.highlight
  - pymdownx.superfences

plugins:
  - search: {separator: '[\s\-.,:()\[\]="/]+'}
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            allow_inspection: false  # Kernels are read from their source.
            docstring_style: null
            extensions: [docs/tools/docstrings.py]
            filters: ["!^_", "^__init__$"]
            members_order: source
            merge_init_into_class: true
            separate_signature: false
            show_if_no_docstring: true
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
