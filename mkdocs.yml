# `mkdocs build --strict` writes the manual to build/manual, and `mkdocs serve` shows it.
site_name: AriEL Explorer
site_dir: build/manual
use_directory_urls: false  # so that the folder also opens without a server, though search needs one
hooks: [docs/mkdocs_hooks.py]
exclude_docs: "*.py*"
watch: [ariel_core, README.md, CHANGELOG.md, CONTRIBUTING.md]
validation: { omitted_files: warn, unrecognized_links: warn, anchors: warn }

nav:
  - Home: README.md
  - method.md
  - Guides:
      - app.md
      - library.md
      - measuring.md
      - cli.md
      - text.md
      - recordings.md
      - grammars.md
      - lab.md
      - teaching.md
      - A lesson: lesson.md
  - Reference:
      - reference.md
      - commands.md
      - formats.md
      - models.md
      - results.md
      - speed.md
  - The project: [architecture.md, CONTRIBUTING.md, CHANGELOG.md]

theme:
  name: material
  font: false  # or it would load Google's
  logo: icon.svg
  favicon: icon.svg
  palette: { primary: white }
  features: [navigation.sections, toc.follow]

markdown_extensions:
  - attr_list
  - mkdocs-click
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_section_style: list  # a table is too wide for a phone
            extensions: [docs/mkdocs_hooks.py]
            filters: public  # of a module, the names in its `__all__`
            inherited_members: true
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_overloads: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true
