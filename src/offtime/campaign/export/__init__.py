"""A campaign in forms that outlive the program. Only JSON's `state` holds hidden truths."""
