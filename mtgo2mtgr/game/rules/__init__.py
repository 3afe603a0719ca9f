"""The rules of Magic. They see no sentence and no id of MTGO's, and ask `Choices` what they cannot know."""
