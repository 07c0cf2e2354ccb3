repos:
  - repo: local
    hooks:
      - id: quick
        name: Style, types, imports and the quick tests
        entry: .ci/quick
        language: system
        pass_filenames: false
        always_run: true
