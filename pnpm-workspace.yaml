packages:
  - packages/*
  - examples/*
  - support/*
  - bench
  - eval

# Packages name each other by version range, never by `workspace:`, so that they also install from git.
linkWorkspacePackages: true
saveWorkspaceProtocol: false
managePackageManagerVersions: false
pmOnFail: ignore
confirmModulesPurge: false

allowBuilds:
  esbuild: true

overrides:
  # Chroma's newer servers need a newer glibc than Debian 12 has.
  chromadb-js-bindings-linux-x64-gnu: 1.0.1

packageExtensions:
  # Only its types are tested, so React need not be installed.
  "@langchain/react":
    peerDependenciesMeta:
      react:
        optional: true
