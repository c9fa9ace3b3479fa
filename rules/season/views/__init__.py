"""What the ledger looks like on cards, sheets and pages."""
