"""Many deals at once: solving them in order, result files and their statistics, and pools of generated deals."""
