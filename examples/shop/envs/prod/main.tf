resource "terraform_data" "shop" {
  input = "prod"
}
