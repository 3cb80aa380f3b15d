"""What every stage needs: errors, files on disk, sheets and times."""
