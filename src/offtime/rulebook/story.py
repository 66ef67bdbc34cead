from offtime.rulebook.schema import Schema


class Story(Schema):
    pass
