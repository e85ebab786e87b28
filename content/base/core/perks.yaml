# Talents come with the house rule `talents`. A world may add its own, and perks to give as boons.
perks: {}
