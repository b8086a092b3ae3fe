"""Why a sentence got its tree and its expressions."""
