packages:
  - packages/*
  - examples/*
  - support/*

# Packages name each other by version range, never by `workspace:`, so that they also install from git.
linkWorkspacePackages: true
saveWorkspaceProtocol: false
managePackageManagerVersions: false
pmOnFail: ignore
confirmModulesPurge: false

allowBuilds:
  esbuild: true
