version: "2"

run:
  build-tags: [client]

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, misspell, nolintlint, revive, unconvert, usetesting]
  settings:
    misspell:
      mode: restricted
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,testing.TB"}]
        - name: error-return
        - name: error-strings
        - name: indent-error-flow
        - name: unused-parameter
        - name: var-naming
    # cmd → claude, mcp → protocol, curate → store, git, merge, recall
    #     → state, sessionlog, decisions, drift → markdown → entry
    depguard:
      rules:
        go-git:
          files: ["$all", "!**/internal/git/**"]
          deny:
            - {pkg: github.com/go-git, desc: only internal/git reads a repository}
        cli:
          files: ["$all", "!**/cmd/**"]
          deny:
            - {pkg: github.com/urfave/cli, desc: only cmd knows about flags}
        entry:
          files: ["**/entry/**"]
          deny:
            - {pkg: github.com/daybook/daybook, desc: entry is the bottom layer}
        pure:
          list-mode: lax
          files: ["**/state/*.go", "**/sessionlog/*.go", "**/decisions/*.go", "**/drift/*.go", "**/internal/markdown/*.go", "**/internal/merge/*.go", "!$test"]
          allow:
            - github.com/daybook/daybook/internal/dates
            - github.com/daybook/daybook/entry
            - github.com/daybook/daybook/internal/markdown
            - github.com/daybook/daybook/internal/textdiff
            - github.com/daybook/daybook/internal/vocab
          deny:
            - {pkg: github.com/daybook/daybook, desc: these packages stand only on markdown and entry}
            - {pkg: os, desc: these packages take bytes and return bytes}
        services:
          files: ["**/internal/store/**", "**/internal/git/**", "**/internal/publish/**", "**/internal/index/**", "**/internal/memory/**", "**/internal/embed/**"]
          deny:
            - {pkg: github.com/daybook/daybook/internal/protocol, desc: use cases stand above this layer}
            - {pkg: github.com/daybook/daybook/internal/curate, desc: use cases stand above this layer}
            - {pkg: github.com/daybook/daybook/internal/claude, desc: the fronts stand above this layer}
            - {pkg: github.com/daybook/daybook/internal/mcp, desc: the fronts stand above this layer}
        use-cases:
          files: ["**/internal/protocol/**", "**/internal/curate/**"]
          deny:
            - {pkg: github.com/daybook/daybook/internal/claude, desc: the fronts stand above the use cases}
            - {pkg: github.com/daybook/daybook/internal/mcp, desc: the fronts stand above the use cases}
            - {pkg: os/exec, desc: only internal/git runs git}

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
