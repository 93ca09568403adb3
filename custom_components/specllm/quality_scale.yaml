# A self-assessment against Home Assistant's rules. Only core integrations are graded.
rules:
  # Bronze
  action-setup: done
  appropriate-polling:
    status: exempt
    comment: The engine pushes its status.
  brands:
    status: done
    comment: The icon ships in brand/.
  common-modules: done
  config-flow: done
  config-flow-test-coverage: done
  dependency-transparency:
    status: exempt
    comment: There are no requirements; the client is client/api.py.
  docs-actions: done
  docs-conditions:
    status: exempt
    comment: There are no conditions.
  docs-high-level-description: done
  docs-installation-instructions: done
  docs-removal-instructions: done
  docs-triggers: done
  entity-event-setup: done
  entity-unique-id: done
  has-entity-name: done
  runtime-data: done
  test-before-configure: done
  test-before-setup:
    status: exempt
    comment: >-
      Set-up tries the engine, and a refused token starts reauthentication. But the entry loads
      even with the engine down, because its agents must exist to hand over to their fallback.
  unique-config-entry: done

  # Silver
  action-exceptions: done
  config-entry-unloading: done
  docs-configuration-parameters: done
  docs-installation-parameters: done
  entity-unavailable:
    status: done
    comment: Agents and AI Tasks stay available, to fall back or to say what is wrong.
  integration-owner:
    status: todo
    comment: The manifest can name a code owner once the project has a public repository.
  log-when-unavailable: done
  parallel-updates: done
  reauthentication-flow: done
  test-coverage: done

  # Gold
  devices: done
  diagnostics: done
  discovery: done
  discovery-update-info: done
  docs-data-update: done
  docs-examples: done
  docs-known-limitations: done
  docs-supported-devices: done
  docs-supported-functions: done
  docs-troubleshooting: done
  docs-use-cases: done
  dynamic-devices:
    status: exempt
    comment: There is one device for the engine and one for each subentry.
  entity-category: done
  entity-device-class: done
  entity-disabled-by-default: done
  entity-translations: done
  exception-translations: done
  icon-translations: done
  reconfiguration-flow: done
  repair-issues: done
  stale-devices:
    status: exempt
    comment: A device goes with its entry or subentry.

  # Platinum
  async-dependency: done
  inject-websession: done
  strict-typing: done
