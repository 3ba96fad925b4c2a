site_name: factsum
site_description: Keep text true to its source
use_directory_urls: false # so that the pages also open from a disk
exclude_docs: hooks.py
not_in_nav: cards/
hooks: [docs/hooks.py]
extra_css: [style.css]

theme:
  name: material
  font: false # the site loads nothing from the network
  features: [navigation.footer, navigation.sections]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default }
    - { media: "(prefers-color-scheme: dark)", scheme: slate }

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - def_list
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: { permalink: true, toc_depth: 3 }

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            docstring_section_style: list
            filters: ["!^_"]
            heading_level: 3
            line_length: 88
            members_order: source
            separate_signature: true
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_source: false

nav:
  - Home: index.md
  - install.md
  - tutorial.md
  - Guides:
      - guides/fix.md
      - guides/ci.md
      - guides/catalogue.md
      - guides/report.md
      - guides/generated-text.md
      - guides/edit.md
      - guides/summarize.md
      - guides/retrieval.md
      - guides/rouge.md
      - guides/corpora.md
      - guides/gpu.md
      - guides/train.md
      - guides/matchsum.md
  - Reference:
      - reference/commands.md
      - reference/api.md
      - reference/formats.md
      - reference/facts.md
      - reference/documents.md
      - reference/findings.md
      - reference/configuration.md
      - reference/models.md
      - reference/scores.md
      - reference/training-data.md
      - reference/errors.md
  - Explanation:
      - explanation/fixing.md
      - explanation/editing.md
      - explanation/summarizing.md
      - explanation/results.md
      - explanation/performance.md
      - explanation/matchsum.md
      - explanation/facteditor.md
      - explanation/architecture.md
  - contributing.md
