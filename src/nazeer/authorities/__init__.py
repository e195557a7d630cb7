"""Which judgment each reference means, and which stored judgments are copies of one."""
