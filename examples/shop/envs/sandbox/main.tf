resource "terraform_data" "shop" {
  input = "sandbox"
}
