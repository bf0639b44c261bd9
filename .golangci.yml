version: "2"

linters:
  default: standard
  enable: [depguard, errorlint, misspell, nolintlint, revive, unconvert, usestdlibvars]
  settings:
    depguard:
      # Imports point one way: cmd, api, school, classroom, authoring, platform, domain.
      rules:
        below-api:
          files: ["!**/api/**", "!**/cmd/**", "!**/testkit/**", "!$test"]
          deny:
            - { pkg: github.com/ogive/ogive/api, desc: only commands import the API }
            - { pkg: github.com/labstack/echo, desc: Echo stays inside api }
            - { pkg: github.com/danielgtaylor/huma, desc: Huma stays inside api }
        below-school:
          files: ["**/classroom/**", "**/authoring/**", "**/platform/**", "**/domain/**", "!$test", "!**/*test/**"]
          deny:
            - { pkg: github.com/ogive/ogive/school, desc: school is above }
        below-classroom:
          files: ["**/authoring/**", "**/platform/**", "**/domain/**", "!$test"]
          deny:
            - { pkg: github.com/ogive/ogive/classroom, desc: classroom is above }
        below-authoring:
          files: ["**/platform/**", "**/domain/**", "!$test"]
          deny:
            - { pkg: github.com/ogive/ogive/authoring, desc: authoring is above }
            - { pkg: github.com/ogive/ogive/engine, desc: only what is above platform uses the engines }
        domain:
          files: ["**/domain/**", "!$test"]
          deny:
            - { pkg: github.com/ogive/ogive/platform, desc: platform is above }
            - { pkg: gorm.io, desc: the domain does no I/O }
        engine:
          list-mode: lax
          files: ["**/engine/**", "!$test"]
          allow: [github.com/ogive/ogive/engine]
          deny:
            - { pkg: github.com/ogive/ogive, desc: an engine imports nothing of Ogive outside engine }
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
