"""Other people's data: uploaded, mapped by form, and analyzed like a study."""
